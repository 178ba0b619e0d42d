"""The four networks: each with its shape, and its losses on a batch of examples."""
