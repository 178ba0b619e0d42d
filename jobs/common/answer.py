"""What a command has to say about one grid: as a record, in words, and as marks."""

from collections.abc import Collection, Iterator

from ...drawing.marks import Mark
from ...drawing.terminal import grid_text
from ...engine import Cell, Grid
from ...vision.overlay.annotate import marks_for
from ...vision.reading import Reading
from .outputs import View
from .record import Record, is_printed, reading_record
from .wording import caveats

# A terminal's codes, which the command line strips where there is none.
BOLD, REVERSE, RED, YELLOW, CYAN, PLAIN = (f"\x1b[{code}m" for code in (1, 7, 31, 33, 36, 0))


class Answer:
    """That of `read`: the puzzle as it was read. The other commands add to it."""

    lists_answer_grids = True
    """Whether an answer grid beside the puzzles of a page gets more than its heading."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading

    @property
    def is_aside(self) -> bool:
        """Yesterday's answer in small print is not what the user asked about."""
        return self.reading.role == "answer" and is_printed(self.reading)

    @property
    def is_drawn(self) -> bool:
        return not self.is_aside

    def needs_attention(self) -> bool:
        return self.reading.review or self.reading.outcome.status != "unique"

    def record(self, file: str) -> Record:
        return reading_record(self.reading, file)

    def lines(self) -> Iterator[str]:
        return self.grid()

    def marks(self) -> list[Mark]:
        return marks_for(self.reading, "doubts")

    def clean_pictures(self) -> list["Answer"]:
        """The answers whose marks stand for this one on clean grids, a picture each."""
        return [self]

    def drawing_advice(self, view: View) -> Iterator[str]:
        """What the picture leaves out, and how to see it."""
        return iter(())

    def grid(
        self, written: Grid | None = None, wrong: Collection[Cell] = (), lit: Collection[Cell] = ()
    ) -> Iterator[str]:
        """The grid, then the caveats on its reading."""
        yield self.grid_text(written, wrong, lit)
        yield from caveats(self.reading)

    def grid_text(
        self, written: Grid | None = None, wrong: Collection[Cell] = (), lit: Collection[Cell] = ()
    ) -> str:
        """The givens, and whatever is `written` between them."""
        reading, puzzle = self.reading, self.reading.puzzle
        pairs = zip(puzzle.givens, written or puzzle.givens, strict=True)
        digits = tuple(tuple(a or b for a, b in zip(*pair, strict=True)) for pair in pairs)
        doubted = {doubt.cells[0] for doubt in reading.doubts if doubt.subject == "given"}
        wrong = {*wrong, *(reading.outcome.clash.givens if reading.outcome.clash else ())}

        def style(cell: Cell, text: str) -> str:
            if cell in wrong or cell in doubted:
                return f"{RED if cell in wrong else YELLOW}{REVERSE}{text}{PLAIN}"
            if puzzle.givens[cell[0]][cell[1]]:
                return f"{BOLD}{text}{PLAIN}"
            return f"{CYAN}{REVERSE * (cell in lit)}{text}{PLAIN}"

        return grid_text(puzzle, digits, style=style)
