"""Scripts that make the embedded networks. Not installed."""
