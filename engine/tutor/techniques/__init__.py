"""The techniques: each is a function from a board to deductions. `ladder.py` puts them in order."""
