"""From the values of a hypothesis's variables to a puzzle, and its conflicts.

A conflict is a set of variables of which at least one must be misread, or misprinted. They are
found without solving: from how outlines and numbers fit together, and by asking the rules.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ...engine import Cage, Clash, Clue, Inequality, Puzzle, Run
from ...engine.arithmetic import Table
from ...engine.clues import white_lines
from ...engine.errors import InvalidPuzzleError, LimitError
from ...engine.geometry import fold
from ...engine.rules import House, Rule
from ..evidence import inner_edges
from ..evidence.features import OPERATORS
from ..reading import Subject
from .hypotheses import Hypothesis
from .regions import Regions, enclosed
from .variables import NO_NUMBER, NUMBER_SUBJECTS, Variable

Values = dict[Subject, list[int]]
Conflict = frozenset[Variable]

CLUE_PARTS = (*NUMBER_SUBJECTS, "operator", "sign")


@dataclass
class Draft:
    """There is no `puzzle` if the values describe none. `gaps` are sums that seem not printed."""

    puzzle: Puzzle | None = None
    conflicts: list[Conflict] = field(default_factory=list)
    gaps: list[Variable] = field(default_factory=list)
    regions: Regions | None = None
    sources: dict[Clue, list[Variable]] = field(default_factory=dict)
    """The variables that each clue was read from."""

    def cleared_by(self, clash: Clash, suspects: set[Variable]) -> set[Variable]:
        """The givens and clues that have no part in the clash. Outlines always may."""
        assert self.puzzle
        named = {_place(clue) for clue in clash.clues}
        involved = {("given", cell) for cell in self.puzzle.indices(clash.givens)}
        involved.update(*(some for clue, some in self.sources.items() if _place(clue) in named))
        printed = {each for some in self.sources.values() for each in some if each[0] in CLUE_PARTS}
        return {each for each in suspects if each[0] == "given" or each in printed} - involved


def drafted(hypothesis: Hypothesis, values: Values) -> Draft:
    kind, (rows, cols), alphabet = hypothesis.kind, hypothesis.shape, hypothesis.alphabet
    draft, givens, parts = Draft(), values["given"], dict[str, Any](blocks=hypothesis.boxes)
    if "wall" in values:
        draft.regions = regions = enclosed(rows, cols, tuple(values["wall"]))
        sizes = kind.block_sizes(rows) if kind.blocks == "drawn" else range(1, len(alphabet) + 4)
        draft.conflicts += (_conflict(wall=edges) for edges in regions.faults(sizes))
        if kind.blocks == "drawn":
            parts["blocks"] = fold(regions.ids, cols)
        else:
            parts["cages"] = list(_cages(draft, regions, values, cols))
    if "sign" in values:
        parts["less"] = list(_inequalities(draft, values["sign"], rows, cols))
    if "black" in values:
        parts["black"] = [
            divmod(cell, cols) for cell, is_black in enumerate(values["black"]) if is_black
        ]
        parts["runs"] = list(_runs(draft, values, set(parts["black"]), rows, cols))
        givens = [
            0 if is_black else given
            for given, is_black in zip(givens, values["black"], strict=True)
        ]
    symbols = None if alphabet[-1] == str(len(alphabet)) else "".join(alphabet)
    try:
        draft.puzzle = puzzle = Puzzle(kind.name, fold(givens, cols), symbols=symbols, **parts)
    except (InvalidPuzzleError, LimitError):
        return draft
    sources = {_place(clue): some for clue, some in draft.sources.items()}
    for rule in puzzle.rules():
        origin = sources.get(_place(rule.clue), [])
        draft.conflicts += _breaches(
            rule, givens, draft.regions if kind.blocks == "drawn" else None, origin
        )
    if not draft.conflicts and kind.imbalance(puzzle):
        draft.conflicts.append(frozenset(each for some in draft.sources.values() for each in some))
    return draft


def _place(clue: Clue | None) -> object:
    """What stays the same when a puzzle fills in a cage's operator."""
    return clue.cells if isinstance(clue, Cage) else clue


def _conflict(**places: Iterable[int]) -> Conflict:
    return frozenset((subject, place) for subject, some in places.items() for place in some)  # pyright: ignore[reportReturnType]


def _breaches(
    rule: Rule, givens: list[int], blocks: Regions | None, origin: list[Variable]
) -> Iterator[Conflict]:
    if isinstance(rule, Table) and not rule.ways.all:
        yield frozenset(origin)
        return
    for cells in rule.breaches(givens):
        edges: Iterable[int] = ()
        if blocks and isinstance(rule, House) and rule.is_block:
            # A wall has cut the block short, or one between the two cells was missed.
            edges = (
                blocks.open_path(*cells)
                if cells[1:]
                else blocks.edges(blocks.ids[cells[0]], inside=False)
            )
        yield _conflict(given=cells, wall=edges) | frozenset(origin)


def _cages(draft: Draft, regions: Regions, values: Values, cols: int) -> Iterator[Cage]:
    """Each has one number. Either all that need an operator show one, or none does."""
    targets, operators = values["target"], values.get("operator")
    heads = [
        [cell for cell in sorted(cells) if targets[cell] != NO_NUMBER] for cells in regions.members
    ]
    shown = [
        bool(operators[own[0]])
        for own, cells in zip(heads, regions.members, strict=True)
        if operators and own and cells[1:]
    ]
    for region, (own, cells) in enumerate(zip(heads, regions.members, strict=True)):
        around, within = regions.edges(region, inside=False), regions.edges(region, inside=True)
        head = own[0] if own else min(cells)
        # A cage of one cell may show its digit as a given instead.
        target = targets[head] if own else 0 if cells[1:] else values["given"][head]
        if not own and not target:
            draft.conflicts.append(
                _conflict(target=cells, given=[] if cells[1:] else cells, wall=around)
            )
        draft.conflicts += (
            _conflict(target=(head, cell), wall=regions.open_path(head, cell)) for cell in own[1:]
        )
        op = OPERATORS[operators[head]] if operators else ""
        if (
            operators
            and own
            and (bool(op) != (2 * sum(shown) > len(shown)) if cells[1:] else op in ("-", "/"))
        ):
            draft.conflicts.append(_conflict(operator=[head], wall=around + within))
        cage = Cage(tuple(divmod(cell, cols) for cell in sorted(cells)), target, op)
        draft.sources[cage] = [
            *_conflict(target=[head], operator=[head] * bool(operators), wall=around + within)
        ]
        yield cage


def _inequalities(draft: Draft, signs: list[int], rows: int, cols: int) -> Iterator[Inequality]:
    for edge, (pair, sign) in enumerate(zip(inner_edges(rows, cols), signs, strict=True)):
        if sign:
            smaller, larger = (divmod(cell, cols) for cell in pair[:: 1 if sign == 1 else -1])
            draft.sources[found := Inequality(smaller, larger)] = [("sign", edge)]
            yield found


def _runs(
    draft: Draft, values: Values, black: set[tuple[int, int]], rows: int, cols: int
) -> Iterator[Run]:
    """Each has its sum in the black cell before it, and each sum has its run."""
    unused = {
        (way, cell)
        for way in ("across", "down")
        for cell, n in enumerate(values[way])
        if n != NO_NUMBER
    }
    has_sums = bool(unused)
    for way, cells in white_lines(black, (rows, cols)):
        row, col = Run(way, cells, None).head
        head = row * cols + col if min(row, col) >= 0 else None
        target = None if head is None or (way, head) not in unused else values[way][head]
        unused.discard((way, head))
        own = [row * cols + col for row, col in cells]
        after = own[-1] + (1 if way == "across" else cols)
        near = [*own, *[head] * (head is not None), *[after] * (after < rows * cols)]
        run = Run(way, cells, target)
        draft.sources[run] = [*_conflict(black=near, **{way: [] if head is None else [head]})]
        if target is None and cells[1:] and has_sums:
            draft.gaps.append(("black", own[0]) if head is None else (way, head))
        yield run
    for way, cell in sorted(unused):
        after = cell + (1 if way == "across" else cols)
        near = [cell, *[after] * (after < rows * cols)]
        draft.conflicts.append(_conflict(black=near, **{way: [cell]}))
