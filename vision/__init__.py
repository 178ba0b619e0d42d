"""Pixels to puzzle, and marks back onto pixels."""
