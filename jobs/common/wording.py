"""A reading in words."""

import re
from collections.abc import Iterable, Iterator

from ...engine import Cell, Clash, Puzzle
from ...vision.reading import Doubt, Reading, Subject

STATUSES = {
    "unique": "one solution",
    "multiple": "several solutions",
    "none": "no solution",
    "unknown": "not solved in the time allowed",
}
LONGEST_LIST = 12


def label(file: str, page: int | None, number: int | None = None) -> str:
    place = (f", page {page}" if page else "") + (f", grid {number}" if number else "")
    return printable(file) + place


def printable(text: str) -> str:
    """A file's name may hold control codes, or bytes that are not text."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", lambda found: ascii(found[0])[1:-1], text)


def describe(puzzle: Puzzle) -> str:
    title = f' "{puzzle.title}"' if puzzle.title else ""
    return f"{puzzle.rows}×{puzzle.cols} {puzzle.definition.title}{title}"


def summary(reading: Reading) -> str:
    verdict = "an answer grid" if reading.role == "answer" else STATUSES[reading.outcome.status]
    return f"{describe(reading.puzzle)}, {verdict}{', needs review' * reading.review}"


def caveats(reading: Reading) -> Iterator[str]:
    """Why there is no single solution, what the rules changed, and what to look at."""
    puzzle, outcome = reading.puzzle, reading.outcome
    if outcome.differing:
        yield f"Two solutions differ at {_names(puzzle, outcome.differing)}."
    if outcome.clash:
        yield from _clash(puzzle, outcome.clash)
    changes = [
        f"{_place(puzzle, repair.cells)} from {_value(puzzle, repair.subject, repair.before)} "
        f"to {_value(puzzle, repair.subject, repair.after)}"
        for repair in reading.repairs
    ]
    if changes:
        yield f"The rules changed {listed(changes)}."
    if doubts := [_doubt(puzzle, doubt) for doubt in reading.doubts if doubt.subject != "entry"]:
        yield f"Compare with the picture: {listed(doubts)}."
    yield from map(_sentence, reading.advice)
    if reading.review and reading.role == "puzzle" and reading.mesh:
        first, second = puzzle.cell_name((0, 0)), puzzle.cell_name((0, 1))
        yield f"To correct a misreading: --set {first}=3, --wall {first}-{second} or --no-wall."


def verdict_on_entries(reading: Reading) -> Iterator[str]:
    """Which entries are wrong, without a word on what is right."""
    puzzle, mistakes = reading.puzzle, reading.mistakes
    suspects = reading.suspects
    unsure = [doubt.cells[0] for doubt in reading.doubts if doubt.subject == "entry"]
    written = sum(digit > 0 for line in puzzle.entries or () for digit in line)
    if not written and not unsure:
        yield "There are no entries to check."
    elif not reading.outcome.solution:
        yield "The entries cannot be checked without exactly one solution."
    elif mistakes:
        yield f"Wrong: {', '.join(map(puzzle.cell_name, mistakes))} ({len(mistakes)} of {written})."
    elif not suspects:
        yield (
            "No mistakes in what could be read." if unsure else f"No mistakes in {written} entries."
        )
    if suspects:
        yield where_to_look(reading)
    unsure = [cell for cell in unsure if cell not in suspects]
    if unsure and reading.outcome.solution:
        yield f"Not clear enough to check: {', '.join(map(puzzle.cell_name, unsure))}."


def where_to_look(reading: Reading) -> str:
    puzzle, entries = reading.puzzle, reading.puzzle.entries or ()
    places = ", ".join(
        f"{puzzle.cell_name((row, col))} (read as {puzzle.symbol(entries[row][col])})"
        for row, col in reading.suspects
    )
    return f"Look at {places}: not clear, but wrong as read."


def _clash(puzzle: Puzzle, clash: Clash) -> Iterator[str]:
    if clash.reason:
        yield _sentence(clash.reason)
    firsts: dict[int, Cell] = {}
    for row, line in enumerate(puzzle.blocks):
        for col, block in enumerate(line):
            firsts.setdefault(block, (row, col))
    culprits = [
        f"the {puzzle.symbol(puzzle.givens[row][col])} at {puzzle.cell_name((row, col))}"
        for row, col in clash.givens
    ]
    culprits += [clue.name(puzzle) for clue in clash.clues]
    culprits += [f"the block of {puzzle.cell_name(firsts[block])}" for block in clash.blocks]
    if len(culprits) > 1 or not clash.reason:
        yield f"These cannot hold together: {listed(culprits)}."


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def _doubt(puzzle: Puzzle, doubt: Doubt) -> str:
    place, read = _place(puzzle, doubt.cells), _value(puzzle, doubt.subject, doubt.read)
    if doubt.alternative is None:
        return f"{place} (unreadable, taken as {read})"
    return f"{place} ({read}, or {_value(puzzle, doubt.subject, doubt.alternative)}?)"


def _place(puzzle: Puzzle, cells: tuple[Cell, ...]) -> str:
    return "-".join(map(puzzle.cell_name, cells))


def _value(puzzle: Puzzle, subject: Subject, value: int) -> str:
    if subject == "wall":
        return "a wall" if value else "no wall"
    return puzzle.symbol(value) or "no given"


def _names(puzzle: Puzzle, cells: Iterable[Cell]) -> str:
    return listed([puzzle.cell_name(cell) for cell in cells])


def listed(items: list[str]) -> str:
    more = len(items) - LONGEST_LIST
    return ", ".join(items[:LONGEST_LIST]) + f" and {more} more" * (more > 0)
