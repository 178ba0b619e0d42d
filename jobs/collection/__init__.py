"""A digitized collection: making one with `digitize`, and reviewing it."""
