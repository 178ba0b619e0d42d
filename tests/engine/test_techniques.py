"""Each technique: a position where it is the easiest step, a bare pattern, and near misses."""

from typing import NamedTuple

import pytest
from technique_examples import EXAMPLES, NAMED_EXAMPLES

from puzzlelens.engine import Puzzle, solve
from puzzlelens.engine.errors import UsageError
from puzzlelens.engine.tutor import TECHNIQUES, Position, instances, next_step

SUDOKU = Puzzle("sudoku", [[0] * 9] * 9)
# Each row is a block, so cells in different rows see each other only by touching.
STRIPES = Puzzle("suguru", [[0] * 5] * 5, [[row] * 5 for row in range(5)])
JIGSAW = Puzzle(
    "jigsaw",
    [[0] * 5] * 5,
    [[0, 0, 0, 1, 1], [0, 0, 2, 1, 1], [3, 2, 2, 2, 1], [3, 3, 2, 4, 4], [3, 3, 4, 4, 4]],
)


def sketch(puzzle, text):
    """An empty grid less some options. `A1=12` leaves a cell two; `3@A1,B1/row` leaves the 3 of
    their row (or `col`, or `block`) two places.
    """
    cells = {
        puzzle.cell_name((row, col)): (row, col)
        for row in range(puzzle.rows)
        for col in range(puzzle.cols)
    }
    house_of = {
        "row": lambda cell: cell[0],
        "col": lambda cell: cell[1],
        "block": lambda cell: puzzle.blocks[cell[0]][cell[1]],
    }
    struck = []
    for term in text.split():
        if "=" in term:
            name, digits = term.split("=")
            struck += [(*cells[name], digit) for digit in range(1, 10) if str(digit) not in digits]
        else:
            digits, names, house = term.replace("@", "/").split("/")
            places, of = [cells[name] for name in names.split(",")], house_of[house]
            others = [c for c in cells.values() if of(c) == of(places[0]) and c not in places]
            struck += [(*cell, int(digit)) for cell in others for digit in digits]
    return Position.of(puzzle, struck)


def results(puzzle, step):
    found = [f"{puzzle.cell_name((r, c))}={digit}" for r, c, digit in step.placements]
    return {*found, *(f"{puzzle.cell_name((r, c))}-{digit}" for r, c, digit in step.eliminations)}


def losing(digits, cells):
    return " ".join(f"{cell}-{digit}" for cell in cells.split() for digit in digits)


def rest_of(line, *skipped):
    return " ".join(line.format(n) for n in range(1, 10) if n not in skipped)


class Pattern(NamedTuple):
    technique: str
    name: str
    puzzle: Puzzle
    sketch: str
    result: str
    near_miss: tuple[str, str]
    """A part of the sketch, and what to put in its place."""


PATTERNS = [
    Pattern("naked-single", "Naked Single", STRIPES, "B2=3", "B2=3", ("=3", "=34")),
    Pattern("hidden-single", "Hidden Single", STRIPES, "3@B2/row", "B2=3", ("B2", "B2,E2")),
    Pattern("option-killer", "Option Killer", STRIPES, "3@A2,C2/row", "B1-3 B3-3", ("C2", "D2")),
    Pattern(
        "option-killer",
        "Pointing",
        SUDOKU,
        "3@r1c1,r1c2/block",
        losing("3", rest_of("r1c{}", 1, 2, 3)),
        ("r1c2", "r2c2"),
    ),
    Pattern(
        "option-killer",
        "Claiming",
        SUDOKU,
        "3@r1c1,r1c2/row",
        losing("3", "r2c1 r2c2 r2c3 r3c1 r3c2 r3c3"),
        ("r1c2", "r1c4"),
    ),
    Pattern(
        "naked-subset",
        "Naked Pair",
        STRIPES,
        "A1=12 E1=12",
        losing("12", "B1 C1 D1"),
        ("E1=12", "E1=123"),
    ),
    Pattern(
        "naked-subset",
        "Naked Triple",
        STRIPES,
        "A1=12 C1=23 E1=13",
        losing("123", "B1 D1"),
        ("E1=13", "E1=14"),
    ),
    Pattern(
        "naked-subset",
        "Naked Quad",
        STRIPES,
        "A1=12 B1=23 C1=34 E1=14",
        losing("1234", "D1"),
        ("E1=14", "E1=15"),
    ),
    Pattern(
        "hidden-subset",
        "Hidden Pair",
        STRIPES,
        "12@A1,E1/row",
        losing("345", "A1 E1"),
        ("E1", "D1,E1"),
    ),
    Pattern(
        "hidden-subset",
        "Hidden Triple",
        STRIPES,
        "123@A1,C1,E1/row",
        losing("45", "A1 C1 E1"),
        ("E1", "D1,E1"),
    ),
    Pattern(
        "hidden-subset",
        "Hidden Quad",
        SUDOKU,
        "1234@r1c1,r1c2,r1c5,r1c9/row",
        losing("56789", "r1c1 r1c2 r1c5 r1c9"),
        ("r1c9", "r1c8,r1c9"),
    ),
    Pattern(
        "group", "Group", STRIPES, "B2=12 C3=12", losing("12", "C2 D2 A3 B3"), ("C3=12", "D3=12")
    ),
    Pattern(
        "group",
        "Group",
        JIGSAW,
        "r1c1=12 r1c3=23 r2c1=13",
        losing("123", "r1c2 r2c2"),
        ("r2c1", "r3c1"),
    ),
    Pattern(
        "partial-group",
        "Partly Connected Group",
        STRIPES,
        "B2=134 C2=13 B3=134",
        "A3-4",
        ("C2=13", "C2=134"),
    ),
    Pattern(
        "equality", "Equality", STRIPES, "A1=12 B1=123 B2=123 C2=123", "C2-3", ("C2=123", "C2=1234")
    ),
    Pattern(
        "flip-flop",
        "Flip-Flop",
        STRIPES,
        "A1=12 E1=12 D2=12 C3=12",
        losing("12", "B1 C1 D1 B2 C2 E2 D3 E3"),
        ("C3=12", "C3=13"),
    ),
    Pattern(
        "flip-flop",
        "Remote Pair",
        SUDOKU,
        "r1c1=12 r1c5=12 r5c5=12 r5c9=12",
        losing("12", f"{rest_of('r1c{}', 1, 5)} {rest_of('r5c{}', 5, 9)} {rest_of('r{}c5', 1, 5)}"),
        ("r5c9=12", "r5c9=123"),
    ),
    Pattern(
        "connected-groups",
        "Connected Groups",
        STRIPES,
        "A2=12 B3=12 C4=12 1@A3,B3,D3/row",
        "A2-1 C4-1",
        ("D3", "E3"),
    ),
    Pattern(
        "fish",
        "X-Wing",
        SUDOKU,
        "3@r1c1,r1c5/row 3@r5c1,r5c5/row",
        losing("3", f"{rest_of('r{}c1', 1, 5)} {rest_of('r{}c5', 1, 5)}"),
        ("r5c5", "r5c6"),
    ),
    Pattern(
        "fish",
        "Swordfish",
        JIGSAW,
        "3@r1c1,r2c1/col 3@r2c3,r4c3/col 3@r1c5,r2c5,r4c5/col",
        losing("3", "r1c2 r1c4 r2c2 r2c4 r4c2 r4c4"),
        ("r4c5", "r5c5"),
    ),
    Pattern(
        "fish",
        "Jellyfish",
        JIGSAW,
        "3@r1c1,r1c2/row 3@r2c2,r2c4/row 3@r4c4,r4c5/row 3@r5c5,r5c1/row",
        losing("3", "r3c1 r3c2 r3c4 r3c5"),
        ("r5c1", "r5c3"),
    ),
    Pattern("wing", "XY-Wing", SUDOKU, "r1c1=12 r1c5=13 r5c1=23", "r5c5-3", ("r5c1=23", "r5c1=24")),
    Pattern(
        "wing", "XYZ-Wing", SUDOKU, "r1c1=123 r1c5=13 r2c2=23", "r1c2-3 r1c3-3", ("r2c2", "r5c1")
    ),
    Pattern(
        "wing",
        "W-Wing",
        SUDOKU,
        "r1c1=12 r5c5=12 1@r9c1,r9c5/row",
        "r1c5-2 r5c1-2",
        ("r9c5", "r9c5,r9c9"),
    ),
    Pattern(
        "chain",
        "Skyscraper",
        SUDOKU,
        "3@r9c1,r1c1/col 3@r9c5,r2c5/col",
        losing("3", "r1c4 r1c6 r2c2 r2c3"),
        ("r9c5", "r8c5"),
    ),
    Pattern(
        "chain",
        "Two-String Kite",
        SUDOKU,
        "3@r1c2,r1c7/row 3@r2c1,r7c1/col",
        "r7c7-3",
        ("r2c1", "r4c1"),
    ),
    Pattern(
        "chain",
        "Grouped Two-String Kite",
        SUDOKU,
        "3@r1c2,r1c3,r1c7/row 3@r2c1,r7c1/col",
        "r7c7-3",
        ("r1c3", "r1c4"),
    ),
    Pattern(
        "chain",
        "X-Chain",
        SUDOKU,
        "3@r1c1,r1c4/row 3@r4c4,r4c7/row 3@r7c7,r7c2/row",
        losing("3", "r2c2 r3c2 r8c1 r9c1"),
        ("r4c7", "r4c8"),
    ),
    Pattern(
        "chain",
        "XY-Chain",
        SUDOKU,
        "r1c1=12 r1c5=23 r5c5=34 r5c9=41",
        "r1c9-1 r5c1-1",
        ("r5c5=34", "r5c5=345"),
    ),
    Pattern(
        "chain",
        "Alternating Chain",
        SUDOKU,
        "1@r1c1,r1c5/row r5c5=12 2@r5c9,r9c9/col r9c2=12",
        losing("1", "r2c2 r3c2 r7c1 r8c1 r9c1"),
        ("r9c2=12", "r9c2=13"),
    ),
]


def test_there_is_an_example_of_every_technique():
    assert [*EXAMPLES] == [*TECHNIQUES]


@pytest.mark.parametrize("technique", TECHNIQUES)
def test_each_technique_is_the_easiest_step_somewhere(technique):
    position, order = EXAMPLES[technique], [*TECHNIQUES]
    assert next_step(position).technique == technique
    # The singles go by what the eye finds first, and the others here by the size of the case.
    by_size = {"naked-single", "naked-subset", "combinations", "innies-outies", "cage-overlap"}
    by_size |= {"option-killer"} if position.puzzle.clues else set()
    for easier in {*order[: order.index(technique)]} - by_size:
        assert instances(position, easier) == ()


@pytest.mark.parametrize("name", NAMED_EXAMPLES)
def test_each_case_has_its_name_and_agrees_with_the_solution(name):
    position = NAMED_EXAMPLES[name]
    step, solution = next_step(position), solve(position.puzzle).solution
    assert step.name == name
    assert step.placements or step.eliminations
    assert all(solution[row][col] == digit for row, col, digit in step.placements)
    assert all(solution[row][col] != digit for row, col, digit in step.eliminations)


each_pattern = pytest.mark.parametrize(
    "pattern", PATTERNS, ids=[f"{each.name} in {each.puzzle.kind}" for each in PATTERNS]
)


@each_pattern
def test_a_bare_pattern_is_found(pattern):
    steps = instances(sketch(pattern.puzzle, pattern.sketch), pattern.technique)
    found = [results(pattern.puzzle, step) for step in steps if step.name == pattern.name]
    assert set(pattern.result.split()) in found


@each_pattern
def test_a_near_miss_is_not(pattern):
    old, new = pattern.near_miss
    assert pattern.sketch.count(old) == 1
    position = sketch(pattern.puzzle, pattern.sketch.replace(old, new))
    assert instances(position, pattern.technique) == ()


def test_a_suguru_has_no_fish():
    position = sketch(STRIPES, "3@A1,E1/row 3@A4,E4/row")
    assert instances(position, "fish") == ()


def test_a_flip_flop_spares_a_cell_that_sees_one_colour_twice():
    steps = instances(sketch(SUDOKU, "r1c1=12 r1c5=12 r5c5=12 r5c9=12 r9c9=12"), "flip-flop")
    assert steps
    assert not any((8, 0, 1) in step.eliminations for step in steps)


def test_equal_cells_lose_the_digit_of_a_flip_flop_whose_colours_they_see():
    twins, flip_flop = "r1c1=12 r1c5=12 r5c5=12", "r3c2=13 r8c2=13 r8c8=13 r5c8=13"
    steps = instances(sketch(SUDOKU, f"{twins} {flip_flop}"), "connected-groups")
    assert {"r1c1-1", "r5c5-1"} in [results(SUDOKU, step) for step in steps]
    broken = sketch(SUDOKU, f"{twins} {flip_flop.replace('r8c8=13', 'r8c8=134')}")
    assert instances(broken, "connected-groups") == ()


def test_a_chain_runs_through_a_group_that_lies_in_no_house():
    def striking_c1(pattern):
        steps = instances(sketch(STRIPES, pattern), "chain")
        return [step for step in steps if "C1-1" in results(STRIPES, step)]

    (step,) = striking_c1("A1=123 B1=23 A2=123 E2=14 D1=14")
    assert "the group A1, B1 and A2 (sharing 1, 2 and 3)" in step.text
    assert not striking_c1("A1=123 B1=234 A2=123 E2=14 D1=14")


def test_chains_come_shortest_first_and_alternate_without_a_break():
    steps = instances(NAMED_EXAMPLES["Alternating Chain"], "chain")
    lengths = [len(step.links) for step in steps]
    assert lengths == sorted(lengths)
    assert lengths[0] < lengths[-1]
    for step in steps:
        assert [link.strong for link in step.links] == [i % 2 == 0 for i in range(len(step.links))]
        assert [link.end for link in step.links[:-1]] == [link.start for link in step.links[1:]]


def test_trial_refutes_every_false_option_and_no_true_one():
    position = EXAMPLES["trial"]
    solution = solve(position.puzzle).solution
    false = [
        (row, col, digit)
        for row, digits in enumerate(solution)
        for col, right in enumerate(digits)
        for digit in position.options((row, col))
        if digit != right
    ]
    assert sorted(step.eliminations[0] for step in instances(position, "trial")) == false


def test_trial_is_silent_where_every_option_has_a_solution():
    assert instances(Position.of(Puzzle("sudoku", [[0] * 4] * 4)), "trial") == ()


def test_an_unknown_technique_is_refused():
    with pytest.raises(UsageError, match="naked-single"):
        instances(EXAMPLES["fish"], "guess")
