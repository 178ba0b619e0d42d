"""A reading in words."""

import re
from collections.abc import Iterable, Iterator

from ...engine import Cell, Clash, Puzzle
from ...engine.clues import OPERATOR_SIGNS
from ...engine.phrases import counted
from ...vision.reading import Doubt, Reading, Repair, Subject, Value

STATUSES = {
    "unique": "one solution",
    "multiple": "several solutions",
    "none": "no solution",
    "unknown": "not solved in the time allowed",
}
LONGEST_LIST = 12
MOST_MARKS_NAMED = 4
CLUE_NAMES: dict[Subject, str] = {
    "target": "target",
    "operator": "operator",
    "sign": "sign",
    "across": "sum across",
    "down": "sum down",
}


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
    if reading.review:
        odds = "" if reading.confidence is None else f" ({confidence(reading.confidence)})"
        verdict += f", needs review{odds}"
    return f"{describe(reading.puzzle)}, {verdict}"


def confidence(chance: float) -> str:
    """Rounded down, since no reading is certain."""
    return f"confidence {min(int(round(100 * chance, 6)), 99)}%"


def caveats(reading: Reading) -> Iterator[str]:
    """Why there is no single solution, what the rules changed, and what to look at."""
    puzzle, outcome = reading.puzzle, reading.outcome
    if outcome.differing:
        yield f"Two solutions differ at {_names(puzzle, outcome.differing)}."
    if outcome.clash:
        yield from _clash(puzzle, outcome.clash)
    if changes := [_repair(puzzle, repair) for repair in reading.repairs]:
        yield f"The rules changed {listed(changes)}."
    if doubts := [each for each in reading.doubts if each.subject not in ("entry", "ink")]:
        yield f"Compare with the picture: {listed([_doubt(puzzle, each) for each in doubts])}."
    if inked := [doubt.cells[0] for doubt in reading.doubts if doubt.subject == "ink"]:
        many = f"{counted(len(inked), 'cell')}, from {puzzle.cell_name(inked[0])} on"
        places = many if len(inked) > MOST_MARKS_NAMED else _names(puzzle, inked)
        yield f"This reading does not explain the marks in {places}."
    yield from map(_sentence, reading.advice)
    if reading.review and reading.role == "puzzle" and reading.mesh:
        *flags, last = _correcting_flags(puzzle)
        yield f"To correct a misreading: {', '.join(flags)} or {last}."


def _correcting_flags(puzzle: Puzzle) -> Iterator[str]:
    kind, first, second = puzzle.definition, puzzle.cell_name((0, 0)), puzzle.cell_name((0, 1))
    clues = {
        "cages": f"--clue {first}=12{'+' * (len(kind.operators) > 1)}",
        "less": f'--clue "{first}<{second}"',
        "runs": f"--clue {second}=16/23 (down/across)",
    }
    yield from (clues[key] for key in kind.clue_keys if key in clues)
    yield f"--set {puzzle.cell_name(puzzle.runs[0].cells[0]) if puzzle.runs else first}=3"
    if kind.blocks != "none":
        yield from (f"--wall {first}-{second}", "--no-wall")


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
    place, read = _place(puzzle, doubt), _value(puzzle, doubt.subject, doubt.read)
    if doubt.alternative is None:
        return f"{place} (unreadable, taken as {read})"
    return f"{place} ({read}, or {_value(puzzle, doubt.subject, doubt.alternative)}?)"


def _repair(puzzle: Puzzle, repair: Repair) -> str:
    before, after = (_value(puzzle, repair.subject, each) for each in (repair.before, repair.after))
    return f"{_place(puzzle, repair)} from {before} to {after}"


def _place(puzzle: Puzzle, about: Doubt | Repair) -> str:
    cells = "-".join(map(puzzle.cell_name, about.cells))
    return f"the {CLUE_NAMES[about.subject]} at {cells}" if about.subject in CLUE_NAMES else cells


def _value(puzzle: Puzzle, subject: Subject, value: Value) -> str:
    if subject == "wall":
        words = ("no outline", "a cage's outline") if puzzle.cages else ("no wall", "a wall")
        return words[bool(value)]
    if subject == "black":
        return "black" if value else "white"
    if subject in CLUE_NAMES:
        return OPERATOR_SIGNS.get(str(value), str(value or "")) or "none"
    return puzzle.symbol(int(value)) or "no given"


def _names(puzzle: Puzzle, cells: Iterable[Cell]) -> str:
    return listed([puzzle.cell_name(cell) for cell in cells])


def listed(items: list[str]) -> str:
    more = len(items) - LONGEST_LIST
    return ", ".join(items[:LONGEST_LIST]) + f" and {more} more" * (more > 0)
