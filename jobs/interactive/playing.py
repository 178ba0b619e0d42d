"""What the page asks while a puzzle is drawn or played."""

from dataclasses import asdict, replace

from ...drawing.marks import Digit, Highlight, SmallDigit
from ...drawing.places import Places
from ...drawing.scene import mark_shapes
from ...drawing.steps import step_marks
from ...drawing.svg import elements
from ...engine import Clash, Outcome, Puzzle, tutor
from ...engine.errors import PuzzleLensError
from ...engine.geometry import block_cells
from ...engine.phrases import counted
from ...engine.tutor.slips import barred_by_clues, slips
from ...formats.saved_game import Game, game_fields
from ...formats.steps import step_record
from ...vision.reading import Reading
from ..common.reading import read_typed
from ..common.record import Record, reading_record, suspect_fields
from ..common.wording import caveats
from ..hint import NeedsReviewError, hint_for

MOST_MISFITS_TOLD = 3  # The board marks them all.


def solved(puzzle: Puzzle, timeout: float) -> Record:
    return reading_record(_reading(puzzle, timeout), None, solution=True, mistakes=True)


def verdict(puzzle: Puzzle, timeout: float) -> Record:
    """Whether the blocks are valid and the puzzle unique, in words too, but no solution.

    `marks` is the SVG that shows any clues that clash.
    """
    reading, misfits = _reading(puzzle, timeout), puzzle.misfit_blocks
    text = _misfit_text(puzzle, misfits) if misfits else " ".join(caveats(reading))
    clues = reading.outcome.clash.clues if reading.outcome.clash else ()
    return reading_record(reading, None) | {
        "valid_blocks": not misfits,
        "text": text,
        "marks": elements(mark_shapes(puzzle, [Highlight(clue, "wrong") for clue in clues])),
    }


def position_facts(game: Game) -> Record:
    """Each cell's options and where they are drawn, and what the rules show to be wrong."""
    position, puzzle = _position(game), game.puzzle
    places, found = Places(puzzle), [asdict(slip) for slip in slips(position)]
    position = tutor.Position.of(puzzle, [*game.struck, *barred_by_clues(position)])
    digits = range(1, puzzle.largest_digit + 1)
    rows, cols = range(puzzle.rows), range(puzzle.cols)
    return {
        "options": [[position.options((row, col)) for col in cols] for row in rows],
        "places": [places.of(0, 0, digit) for digit in digits],
        "size": places.size,
        "slips": found,
        "solved": position.is_full and not found,
    }


def as_shown(game: Game, timeout: float) -> Game:
    """With the options struck that the page leaves out, unless a wrong entry bars a right one."""
    barred = tuple(barred_by_clues(_position(game)))
    solution = barred and read_typed(game.puzzle, timeout).outcome.solution
    if not solution or any(solution[row][col] == digit for row, col, digit in barred):
        return game
    return replace(game, struck=game.struck + barred)


def hint_record(game: Game, timeout: float, drawn: bool = False) -> Record:
    """The record of `hint`, minding the struck options. If `drawn`, with each step's marks."""
    record = game_fields(game) | {"steps": []}
    try:
        if game.needs_review:
            raise NeedsReviewError("the reading needs review, so a hint could mislead")
        position = _position(game)
        if game.puzzle.record.get("doubts"):
            reading = read_typed(game.puzzle, timeout)
            hint = hint_for(reading, reading.time_left(timeout), struck=game.struck)
            record |= suspect_fields(reading)
        else:
            hint = tutor.hint(position, timeout)
    except PuzzleLensError as refusal:
        return record | {"hint": {"status": refusal.code, "text": f"No hint: {refusal}."}}
    record["hint"] = {"status": hint.status, "text": hint.text}
    if hint.mistakes:
        record["mistakes"] = [list(cell) for cell in hint.mistakes]
    position = hint.position
    for step in hint.steps:
        record["steps"].append(step_record(step) | (_drawing(position, step) if drawn else {}))
        position = position.apply(step)
    return record


def _drawing(position: tutor.Position, step: tutor.Step) -> Record:
    """The marks as SVG, and the cells in which they stand for the page's own options."""
    marks = step_marks(position, [step])
    covered = {mark.cell for mark in marks if isinstance(mark, Digit | SmallDigit)}
    return {"marks": elements(mark_shapes(position.puzzle, marks)), "covered": [*covered]}


def _position(game: Game) -> tutor.Position:
    if game.puzzle.misfit_blocks:
        raise tutor.NoSolutionError("a block has a size that the rules forbid")
    return tutor.Position.of(game.puzzle, game.struck)


def _reading(puzzle: Puzzle, timeout: float) -> Reading:
    # A grid that is being drawn is mostly one huge block, whose layout is not worth building.
    if misfits := puzzle.misfit_blocks:
        return Reading(puzzle, Outcome("none", clash=Clash(blocks=misfits)))
    return read_typed(puzzle, timeout)


def _misfit_text(puzzle: Puzzle, misfits: tuple[int, ...]) -> str:
    cells = block_cells(puzzle.blocks)
    sizes = [
        f"the block at {puzzle.cell_name(divmod(cells[block][0], puzzle.cols))} "
        f"has {len(cells[block])}"
        for block in misfits[:MOST_MISFITS_TOLD]
    ]
    allowed = puzzle.definition.block_sizes(puzzle.rows)
    rule = "at most " * (len(allowed) > 1) + counted(allowed[-1], "cell")
    more = len(misfits) - len(sizes)
    others = f" The size is wrong in {counted(more, 'more block')} too." if more else ""
    return f"A block has {rule}, but {', '.join(sizes)}.{others}"
