"""Cages, signs and runs: data that no grid could print, limits, and misprints."""

from dataclasses import replace

import pytest
from technique_examples import caged, futoshiki, kakuro

from puzzlelens.engine import Cage, Clash, Puzzle, arithmetic, solve
from puzzlelens.engine.errors import InvalidPuzzleError, LimitError
from puzzlelens.engine.tutor import Position, hint
from puzzlelens.engine.tutor.slips import slips

EMPTY = ".... .... .... ...."
KILLER = caged("killer", EMPTY, "abcc abdd eefg hhfg", "7+ 3+ 6+ 4+ 4+ 3+ 7+ 6+").puzzle
KENKEN = caged("kenken", EMPTY, "aabb cdbe cdde ffgg", "2/ 10+ 1- 4* 2/ 1- 2*").puzzle
FUTOSHIKI = futoshiki(".3.. .... ..34 ....", "11<21 23<33 24<23 33<34").puzzle
KAKURO = kakuro("##### ###.. ##... #...# #..##", "16 18 17 4", "17 17 15 6").puzzle


def with_first(puzzle, key, **fields):
    first, *rest = getattr(puzzle, key)
    return replace(puzzle, **{key: [first._asdict() | fields, *rest]})


def with_targets(puzzle, key, targets):
    clues = enumerate(getattr(puzzle, key))
    return replace(puzzle, **{key: [c._replace(target=targets.get(n, c.target)) for n, c in clues]})


def test_two_cages_that_start_in_one_cell_are_told_apart():
    with pytest.raises(InvalidPuzzleError, match="the cage at r1c1 overlaps another"):
        replace(KILLER, cages=[*KILLER.cages, KILLER.cages[0]])


@pytest.mark.parametrize(
    ("puzzle", "fields", "message"),
    [
        (KILLER, {"cells": [[0, 0], [1, 0], [0, 1]]}, "r1c2 overlaps the cage at r1c1"),
        (KILLER, {"cells": [[0, 0]]}, "r2c1 is in no cage"),
        (KILLER, {"cells": [[0, 0], [2, 0]]}, "the cage at r1c1 is not in one piece"),
        (KILLER, {"cells": [[0, 0], [0, 0]]}, "cage 1 holds r1c1 twice"),
        (KILLER, {"cells": [[0, 4]]}, r"\[0, 4\], outside the 4×4 grid"),
        (KILLER, {"cells": [[0, -1]]}, "outside the 4×4 grid"),
        (KILLER, {"cells": ["r1c1"]}, r"cage 1 has a cell that is not \[row, col\]"),
        (KILLER, {"cells": []}, "cage 1 has no cells"),
        (KILLER, {"cells": 7}, "must be a list"),
        (KILLER, {"op": "*"}, r"r1c1 has the op '\*', but may have \+"),
        (KENKEN, {"op": "="}, "r1c1 has the op '='"),
        (KENKEN, {"op": "%"}, "r1c1 has the op '%'"),
        *[(KENKEN, {"target": bad}, "r1c1 needs a target") for bad in (None, "7", 2.5, -1, True)],
    ],
)
def test_a_bad_cage_is_refused_by_its_place(puzzle, fields, message):
    with pytest.raises(InvalidPuzzleError, match=message):
        with_first(puzzle, "cages", **fields)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"cells": [[1, 2], [1, 3], [1, 4]]}, "goes through the black cell r2c3"),
        ({"cells": [[1, 3]]}, "from r2c4 is not a straight line from one black cell to the next"),
        ({"cells": [[1, 3], [2, 4]]}, "from r2c4 is not a straight line"),
        ({"cells": [[4, 1], [4, 2]]}, "across from r5c2 is given twice"),
        ({"dir": "up"}, "the run at r2c4 needs a dir"),
        ({"target": "16"}, "the run at r2c4 needs a target"),
    ],
)
def test_a_bad_run_is_refused_by_its_place(fields, message):
    with pytest.raises(InvalidPuzzleError, match=message):
        with_first(KAKURO, "runs", **fields)


@pytest.mark.parametrize(
    ("puzzle", "changes", "message"),
    [
        (FUTOSHIKI, {"less": [[[0, 0], [1, 1]]]}, "r1c1 and r2c2, which are not neighbours"),
        (FUTOSHIKI, {"less": [[[0, 0], [0, 1]], [[0, 1], [0, 0]]]}, "two opposite signs between"),
        (FUTOSHIKI, {"less": [[[0, 0]]]}, "sign 1 of less must be a pair"),
        (FUTOSHIKI, {"cages": KENKEN.cages}, "a futoshiki has no cages"),
        (KAKURO, {"runs": KAKURO.runs[1:]}, "no run goes across from r2c4"),
        (KAKURO, {"runs": []}, "holds no run"),
        (KAKURO, {"givens": [[1] * 5] * 5}, "the black cell r1c1 holds a digit"),
        (KILLER, {"cages": None}, "a killer needs cages"),
        (KILLER, {"cages": [[0, 0]]}, "cage 1 must be an object"),
        (KENKEN, {"blocks": KILLER.blocks}, "must outline its cages"),
    ],
)
def test_clues_that_do_not_suit_the_grid_are_refused(puzzle, changes, message):
    with pytest.raises(InvalidPuzzleError, match=message):
        replace(puzzle, **changes)


def test_the_order_and_spelling_of_clues_do_not_matter():
    signs = {"+": "+", "-": "−", "*": "x", "/": "÷"}
    cages = [Cage(cage.cells[::-1], cage.target, signs[cage.op]) for cage in KENKEN.cages[::-1]]
    assert replace(KENKEN, cages=cages) == KENKEN
    assert replace(KAKURO, runs=KAKURO.runs[::-1], black=None) == KAKURO


LATIN = [[(4 * row + col) % 9 + 1 for col in range(9)] for row in range(9)]
STAIRS = [(n // 2, (n + 1) // 2) for n in range(17)]


def kenken_around(cells, target=None, op="+"):
    """One large cage, and a cage of its own for every other cell."""
    others = [
        Cage([(r, c)], LATIN[r][c]) for r in range(9) for c in range(9) if (r, c) not in cells
    ]
    target = target or sum(LATIN[r][c] for r, c in cells)
    return Puzzle("kenken", [[0] * 9] * 9, cages=[Cage(cells, target, op), *others])


@pytest.mark.parametrize("cells", [[(0, col) for col in range(9)], STAIRS[:7]])
def test_a_kenken_cage_within_the_limit_is_solved_and_taught(cells):
    puzzle = kenken_around(cells)
    assert [*map(list, solve(puzzle).solution)] == LATIN
    assert hint(puzzle).status == "steps"


def test_a_kenken_cage_past_the_limit_is_refused_before_its_ways_are_all_listed(monkeypatch):
    with pytest.raises(LimitError, match="cage at r1c1 has 10 cells, past the limit of 9"):
        kenken_around(STAIRS[:10])
    with pytest.raises(LimitError, match="target past the limit"):
        kenken_around(STAIRS[:9], 10**12, "*")
    counts, orders = [], arithmetic._orders
    monkeypatch.setattr(
        arithmetic, "_orders", lambda *key: counts.append(orders(*key)) or counts[-1]
    )
    with pytest.raises(LimitError, match=r"45\+ cage at r1c1 can be filled in more than 400,000"):
        kenken_around(STAIRS[:9], 45)
    assert sum(count for count, _ in counts) < 2 * arithmetic.MOST_WAYS


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        (with_targets(KILLER, "cages", {0: 23}), "the 23 cage at r1c1 cannot be made of two cells"),
        (with_targets(KILLER, "cages", {0: 0}), "the 0 cage at r1c1 cannot be made of two cells"),
        (with_targets(KILLER, "cages", {0: 6}), "the cages add up to 39, not 40"),
        (with_targets(KENKEN, "cages", {0: 1}), "the 1÷ cage at r1c1 cannot be made of two cells"),
        (
            with_targets(KAKURO, "runs", {0: 18}),
            "the 18 across at r2c4 cannot be made of two cells",
        ),
        (
            with_targets(KAKURO, "runs", {0: 15}),
            "the sums across add up to 54, and those down to 55",
        ),
        (
            kakuro("########### #..........", "45", "1 2 3 4 5 6 7 8 9 1").puzzle,
            "the 45 across at r2c2 cannot be made of 10 cells",
        ),
    ],
)
def test_a_target_that_cannot_be_met_is_put_into_words(puzzle, reason):
    clash = solve(puzzle).clash
    assert clash.reason == reason
    assert clash.clues


def test_a_clash_names_just_the_signs_and_givens_at_fault():
    ring = futoshiki(EMPTY, "11<12 12<22 22<21 21<11 43<44").puzzle
    assert solve(ring).clash == Clash(clues=ring.less[:4])
    squeezed = futoshiki("1... .... .... ...2", "12<11 33<34").puzzle
    assert solve(squeezed).clash == Clash(givens=((0, 0),), clues=squeezed.less[:1])


@pytest.mark.parametrize(
    ("puzzle", "entries", "text"),
    [
        (KILLER, {(0, 0): 1}, "The 1 in r1c1 cannot fit the 7 cage at r1c1."),
        (
            KENKEN,
            {(0, 0): 1, (0, 1): 4},
            "The 1 and 4 in r1c1 and r1c2 cannot fit the 2÷ cage at r1c1.",
        ),
        (
            FUTOSHIKI,
            {(0, 0): 4, (1, 0): 2},
            "The 4 and 2 in r1c1 and r2c1 cannot fit the sign r1c1 < r2c1.",
        ),
        (FUTOSHIKI, {(3, 0): 5}, "The 5 in r4c1 is too large for this puzzle."),
        (KAKURO, {(2, 2): 8, (2, 3): 8}, "The 8 clashes in r3c3 and r3c4."),
    ],
)
def test_a_slip_names_the_clue_that_it_breaks(puzzle, entries, text):
    grid = [[entries.get((r, c), 0) for c in range(puzzle.cols)] for r in range(puzzle.rows)]
    assert text in [slip.text for slip in slips(Position.of(replace(puzzle, entries=grid)))]
    assert not [*slips(Position.of(puzzle))]
