"""The marks that show which minirows of a Sudoku's bands match."""

from collections.abc import Iterator, Sequence
from itertools import product

from ..engine.analysis.bands import Band
from ..engine.geometry import Grid
from .marks import Badge, KeyLine, Mark, Note, Ring, Wash
from .theme import Tone

TRIPLES: dict[str, Tone] = {"A": "group", "B": "other", "C": "rests"}
BADGE_INSET = 0.13  # From a minirow's corner.


def band_marks(solution: Grid, bands: Sequence[Band]) -> Iterator[Mark]:
    """Each triple that runs a band's way has a colour and a letter. Its singles are ringed."""
    for (number, band), (first, name), down in product(
        enumerate(bands), enumerate(TRIPLES), range(3)
    ):
        box = (first + down * (1 if band.orientation == "diagonal" else -1)) % 3
        cells = tuple((3 * number + down, 3 * box + across) for across in range(3))
        (row, col), tone = cells[0], TRIPLES[name]
        yield Wash(cells, tone)
        yield Badge((col + BADGE_INSET, row + BADGE_INSET), name, tone)
        yield from (Ring((r, c), "muted") for r, c in cells if solution[r][c] in band.singles)
    key = [KeyLine("wash", "group", "in a band, minirows with one letter share their digits")]
    if any(band.singles for band in bands):
        key.append(KeyLine("ring", "muted", "but for a single, which runs the other way"))
    lines = (_in_words(number, band) for number, band in enumerate(bands, 1))
    yield Note("Matching minirows", tuple(lines), "muted", tuple(key))


def _in_words(number: int, band: Band) -> str:
    pairs = ", ".join("".join(map(str, pair)) for pair in band.pairs)
    return (
        f"Band {number}: {band.type}-matched, {band.orientation}{f'; pairs {pairs}' * bool(pairs)}."
    )
