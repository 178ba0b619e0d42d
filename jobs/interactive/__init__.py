"""The tasks behind the helper page. Each takes all that it needs, and keeps nothing."""
