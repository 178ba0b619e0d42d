"""The helper page and its HTTP API."""
