"""Our own text format: a heading, the givens, then a letter for each cell's block or cage.

Only the givens are required of a Sudoku, so this also reads `.sdk` and `.ss` files.
"""

from ..registry import Format
from .reading import read_text
from .writing import write_text

TEXT = Format("Text", read=read_text, write=write_text, between="\n")
