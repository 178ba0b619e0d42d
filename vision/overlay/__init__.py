"""Marks drawn back onto the picture."""
