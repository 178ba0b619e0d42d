"""Writing a Sudoku as nine rows: `.sdk` and `.ss`. The text format's reader reads both."""

from ..engine import Puzzle
from .cells import sudoku_digits
from .registry import Format


def write_sdk(puzzle: Puzzle) -> str:
    return "".join(f"{row}\n" for row in _rows(puzzle))


def write_ss(puzzle: Puzzle) -> str:
    rows = [f"{row[:3]}|{row[3:6]}|{row[6:]}\n" for row in _rows(puzzle)]
    return ("-" * 11 + "\n").join("".join(rows[top : top + 3]) for top in (0, 3, 6))


def _rows(puzzle: Puzzle) -> list[str]:
    cells = "".join(str(digit or ".") for digit in sudoku_digits(puzzle, [9]))
    return [cells[start : start + 9] for start in range(0, 81, 9)]


SDK = Format("SadMan Sudoku", write=write_sdk, suffix=".sdk", between="\n", holds_one=True)
SS = Format("Simple Sudoku", write=write_ss, suffix=".ss", between="\n", holds_one=True)
