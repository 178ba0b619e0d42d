"""Which rule a wrong entry breaks. Nothing here says what the right digit is."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from ..clues import Clue
from ..geometry import Cell, flatten, fold
from ..layout import layout_of
from ..masks import bit_of
from ..phrases import listed, spelled
from ..puzzle import Puzzle
from ..rules import Contradiction, Differ, Distinct, House, Less, Rule
from .position import Position
from .slips import slips


@dataclass(frozen=True)
class Mistake:
    cell: Cell
    text: str
    """The rule that the entry breaks, or that none shows it yet."""
    others: tuple[Cell, ...] = ()
    """The cells whose digits it clashes with."""
    stuck: tuple[Cell, ...] = ()
    """Or else the cell or house that it leaves impossible to fill."""
    clue: Clue | None = None


def mistakes(
    puzzle: Puzzle, wrong: Sequence[Cell], unclear: Collection[Cell] = ()
) -> Iterator[Mistake]:
    """Each is set against the right digits first, since another mistake is a poor witness.

    `unclear` entries are no witnesses at all.
    """
    written = flatten(Position.of(puzzle).digits)
    for index in puzzle.indices(cell for cell in unclear if not puzzle.givens[cell[0]][cell[1]]):
        written[index] = 0
    faulty = set(puzzle.indices(wrong))
    for cell, index in zip(wrong, puzzle.indices(wrong), strict=True):
        alone = [0 if at in faulty - {index} else digit for at, digit in enumerate(written)]
        entry = f"The {puzzle.symbol(written[index])} in {puzzle.cell_name(cell)}"
        found = [*_breaches(puzzle, alone, index), *_breaches(puzzle, written, index)][:1]
        mistake = found[0] if found else _dead_end(puzzle, alone, cell)
        yield replace(mistake, text=f"{entry} {mistake.text}.")


def _breaches(puzzle: Puzzle, digits: Sequence[int], index: int) -> Iterator[Mistake]:
    layout, cell = layout_of(puzzle), divmod(index, puzzle.cols)
    if digits[index] > (room := layout.options[index].bit_length()):
        where = "this puzzle" if room == layout.largest else f"a block of {spelled(room, 'cell')}"
        yield Mistake(cell, f"is too large for {where}")
        return
    for rule in layout.rules:
        if index in rule.cells and (culprits := _culprits(puzzle, rule, digits, index)):
            others = tuple(divmod(at, puzzle.cols) for at in culprits if at != index)
            yield Mistake(cell, _reason(puzzle, rule, digits, index, others), others, (), rule.clue)


def _culprits(puzzle: Puzzle, rule: Rule, digits: Sequence[int], index: int) -> Sequence[int]:
    """The filled cells that break the rule, if this is one of them."""
    if isinstance(rule, Distinct | Differ):
        # Without the other digits, a breach pairs this cell with each that it repeats.
        for other in rule.cells:
            if other != index and digits[other] == digits[index]:
                pair = [digit * (at in (index, other)) for at, digit in enumerate(digits)]
                if any(len(cells) == 2 for cells in rule.breaches(pair)):
                    return index, other
        return ()
    rooms = zip(digits, layout_of(puzzle).options, strict=True)
    try:
        rule.prune([bit_of(digit) & room or room if digit else room for digit, room in rooms], [])
    except Contradiction:
        return [at for at in rule.cells if digits[at]]
    return ()


def _reason(
    puzzle: Puzzle, rule: Rule, digits: Sequence[int], index: int, others: Sequence[Cell]
) -> str:
    def named(at: int) -> str:
        name = puzzle.cell_name(divmod(at, puzzle.cols))
        return f"the {puzzle.symbol(digits[at])} in {name}" if digits[at] else name

    them = [named(at) for at in puzzle.indices(others)]
    if isinstance(rule, Less):
        way, other = ("less", 1) if rule.cells[0] == index else ("greater", 0)
        return f"cannot be {way} than {named(rule.cells[other])}, as the sign asks"
    if isinstance(rule, Differ):
        return f"is too close to {them[0]}" if rule.digit else f"touches {them[0]}"
    if isinstance(rule, Distinct):
        own = f"its {rule.shape}" if isinstance(rule, House) and rule.is_block else None
        return f"repeats {them[0]}, in {own or rule.name(puzzle)}"
    return f"does not fit {rule.name(puzzle)}" + (f", with {listed(them)}" if them else "")


def _dead_end(puzzle: Puzzle, digits: Sequence[int], cell: Cell) -> Mistake:
    """The other digits are right, so whatever is impossible now is this one's doing."""
    position = Position.of(replace(puzzle, entries=fold(digits, puzzle.cols)))
    if slip := next(slips(position), None):
        why = slip.text.replace("There", "there").removesuffix(".")
        return Mistake(cell, f"leads nowhere: {why}", stuck=slip.cells)
    return Mistake(cell, "breaks no rule yet, but no solution has it")
