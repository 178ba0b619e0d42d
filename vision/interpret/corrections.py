"""A person's corrections: each changes one cell, edge or clue of a reading, and nothing else."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from time import monotonic

import numpy as np

from ...engine import Grid, Kind, Puzzle
from ...engine.errors import UsageError
from ...engine.geometry import flatten, fold
from ..evidence import inner_edges
from ..reading import Reading, Subject, with_typed_cells
from ..settings import Corrections
from . import correction_forms as forms
from .correction_forms import Certain
from .doubts import find_repairs
from .hypotheses import Hypothesis
from .interpretation import Interpretation
from .regions import Regions, enclosed
from .search import Candidate, Changes, Ranking, rank_readings
from .variables import NO_NUMBER, Choices


def corrected(grid: Interpretation, corrections: Corrections, kinds: Sequence[Kind]) -> Reading:
    """`grid` is what the person saw. It is weighed again only to learn what is still in doubt."""
    best, seen, start = grid.ranking.best, grid.reading(), monotonic()
    puzzle, alphabet = best.puzzle, best.hypothesis.alphabet
    givens = forms.digits(corrections.givens, puzzle, alphabet)
    entries = forms.digits(corrections.entries, puzzle, alphabet)
    named = givens | dict.fromkeys(entries, 0)
    certain: Certain = {("given", cell): digit for cell, digit in named.items()}
    certain |= forms.walls(corrections, puzzle)
    certain |= _placed(forms.clues(corrections.clues, puzzle), best, certain)
    repairs = frozenset(change for change in best.changes if change[0] not in certain)
    ranking = _reweighed(grid, certain, repairs, kinds)
    black = puzzle.indices(ranking.best.puzzle.black)
    if any(givens.get(cell) or entries.get(cell) for cell in black):
        raise UsageError("a black cell holds no digit: make it white with --clue CELL=.")
    # A cell out of sight stays in doubt until a person has said what is in it.
    settled = {divmod(cell, puzzle.cols) for cell in named}
    hidden = tuple(cell for cell in grid.framing.hidden if cell not in settled)
    framing, spent = replace(grid.framing, hidden=hidden), seen.search_time + monotonic() - start
    reading = Interpretation(ranking, framing, grid.timeout, spent).reading()
    return replace(
        with_typed_cells(reading, puzzle.givens),
        puzzle=replace(
            reading.puzzle,
            entries=_written(seen.puzzle, dict.fromkeys((*named, *black), 0) | entries),
        ),
        doubts=tuple(
            doubt
            for doubt in reading.doubts
            if doubt.subject not in ("given", "entry") or doubt.cells[0] not in settled
        ),
        repairs=find_repairs(replace(best, changes=repairs)),
    )


def _written(puzzle: Puzzle, changes: dict[int, int]) -> Grid:
    entries = flatten(puzzle.entries) if puzzle.entries else [0] * (puzzle.rows * puzzle.cols)
    return fold([changes.get(cell, digit) for cell, digit in enumerate(entries)], puzzle.cols)


def _placed(clues: Certain, best: Candidate, walls: Certain) -> Certain:
    """A target may be named at any cell of its cage, and replaces those that were read in it."""
    targets = [cell for (what, cell), n in clues.items() if what == "target" and n != NO_NUMBER]
    if not targets:
        return clues
    cages, replaced = _regions(best.puzzle, _choices(best, walls)), Certain()
    for cell in targets:
        for other in cages.members[cages.ids[cell]]:
            if best.values["target"][other] != NO_NUMBER and other not in targets:
                replaced["target", other] = NO_NUMBER
                if "operator" in best.values and best.values["target"][cell] == NO_NUMBER:
                    replaced["operator", cell] = best.values["operator"][other]
    return replaced | clues


def _reweighed(
    grid: Interpretation, certain: Certain, repairs: Changes, kinds: Sequence[Kind]
) -> Ranking:
    """The repairs that stay still count against it, and so does what no correction can settle."""
    before = grid.ranking
    ranking = rank_readings(list(_hypotheses(before, certain, kinds)), grid.timeout, unchanged=True)
    if not ranking:
        raise UsageError(
            "with these corrections the grid is no puzzle: a cage is too large, or no run is left"
        )
    ours = before.best.hypothesis
    overturned = sum(
        cost
        for (subject, place), value in repairs
        for cost, option in ours.choices[subject].options[place]
        if option == value
    )
    standing = [
        replace(rival, cost=rival.cost - before.best.cost + ranking.best.cost)
        for rival in before.rivals
        if rival.hypothesis.evidence is not ours.evidence
        or (not _is_like(rival.hypothesis, ours) and _agrees(rival, certain))
    ]
    rivals = [each for each in (*ranking.rivals, *standing) if each.puzzle != ranking.best.puzzle]
    return Ranking(replace(ranking.best, overturned=overturned), rivals, ranking.complete)


def _is_like(one: Hypothesis, other: Hypothesis) -> bool:
    """Whether they read the same variables from the same signs, whatever their rules."""
    return (
        one.evidence is other.evidence
        and (one.alphabet, one.authorship) == (other.alphabet, other.authorship)
        and one.choices.keys() == other.choices.keys()
    )


def _agrees(candidate: Candidate, certain: Certain) -> bool:
    values = candidate.values
    return all(what in values and values[what][at] == n for (what, at), n in certain.items())


def _hypotheses(before: Ranking, certain: Certain, kinds: Sequence[Kind]) -> Iterator[Hypothesis]:
    """Those of the best reading and its like, with its repairs and the corrections taken as read.

    Other walls may make it another kind with drawn blocks, as a Sudoku becomes a jigsaw.
    """
    best, choices = before.best, _choices(before.best, certain)
    ours, puzzle = best.hypothesis, best.puzzle
    if "wall" in choices:
        regions = _regions(puzzle, choices)
        for edge, cells in regions.loose_walls.items():
            if ("wall", edge) in certain:
                name = "-".join(puzzle.cell_name(divmod(cell, puzzle.cols)) for cell in cells)
                raise UsageError(f"a wall at {name} parts no block: give the rest of that wall too")
        if not puzzle.clues and fold(regions.ids, puzzle.cols) != puzzle.blocks:
            for kind in _redrawn_kinds(best, kinds):
                prior = ours.prior - ours.kind.rarity + kind.rarity
                yield replace(ours, kind=kind, choices=choices, prior=prior, boxes=None, box_cost=0)
            return
    for each in dict.fromkeys(candidate.hypothesis for candidate in (best, *before.rivals)):
        if _is_like(each, ours):
            yield replace(each, choices={subject: choices[subject] for subject in each.choices})


def _redrawn_kinds(best: Candidate, kinds: Sequence[Kind]) -> list[Kind]:
    puzzle, own = best.puzzle, best.puzzle.definition
    drawn = [
        kind
        for kind in kinds
        if kind.blocks == "drawn"
        and not kind.size_fault(puzzle.rows, puzzle.cols)
        and (not best.hypothesis.boxes or kind.with_blocks(puzzle.blocks) is own)
    ]
    if not drawn:
        raise UsageError(f"the walls of this {own.title}'s boxes cannot be changed")
    return drawn


def _choices(best: Candidate, certain: Certain) -> dict[Subject, Choices]:
    puzzle, choices = best.puzzle, dict(best.hypothesis.choices)
    if "wall" not in choices and any(subject == "wall" for subject, _ in certain):
        ids, edges = flatten(puzzle.blocks), inner_edges(puzzle.rows, puzzle.cols)
        walls = [int(ids[first] != ids[second]) for first, second in edges]
        choices["wall"] = Choices(walls, np.zeros(len(edges)), {})
    for (subject, place), value in (dict(best.changes) | certain).items():
        values, costs, options = choices[subject]
        choices[subject] = own = Choices(values[:], costs.copy(), dict(options))
        own.values[place], own.costs[place] = value, 0
        own.options.pop(place, None)
    return choices


def _regions(puzzle: Puzzle, choices: dict[Subject, Choices]) -> Regions:
    return enclosed(puzzle.rows, puzzle.cols, tuple(choices["wall"].values))
