"""Synthetic pictures of puzzles, with exact labels, for training, benchmarks and tests."""
