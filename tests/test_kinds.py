"""What every kind of puzzle must do. A kind is tested here by being registered."""

import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice, product, takewhile
from random import Random
from xml.etree import ElementTree

import brute_force
import pytest
from brute_force import by_cell
from PIL import Image
from sentences import CLAIMS, check_path
from soundness import check_deductions
from symmetries import mirrored, transposed

from benchmarks.rules import largest_digits, obeys_rules
from puzzlelens.engine import (
    KINDS,
    Inequality,
    Puzzle,
    find_kind,
    generate,
    kind_named,
    solutions,
    solve,
)
from puzzlelens.engine.analysis.canonical import canonical
from puzzlelens.engine.errors import InvalidPuzzleError
from puzzlelens.engine.tutor import (
    LABELS,
    TECHNIQUES,
    Position,
    explain,
    generate_graded,
    generate_needing,
    grade,
    hint,
    instances,
)
from puzzlelens.engine.tutor.slips import slips
from puzzlelens.formats import WRITERS, UnfitError, parse_puzzles, puzzle_fields

each_kind = pytest.mark.parametrize("kind", KINDS)


@cache
def sample(kind, seed=0, side=5):
    """Of the least size that has this side or more."""
    sides = kind_named(kind).sides
    side = next((each for each in sides if each >= side), sides[-1])
    return generate(kind, side, side, seed)


@cache
def solution_of(puzzle):
    return solve(puzzle).solution


def grid_of(puzzle, digits):
    return [[digits.get((r, c), 0) for c in range(puzzle.cols)] for r in range(puzzle.rows)]


def with_other_clue(puzzle, clue, change=1):
    """A sign turned round, or a target changed."""
    if isinstance(clue, Inequality):
        other = Inequality(clue.larger, clue.smaller)
    else:
        other = clue._replace(target=clue.target + change)
    keys = (key for key in puzzle.definition.clue_keys if clue in getattr(puzzle, key))
    return replace(
        puzzle, **{key: [other if c == clue else c for c in getattr(puzzle, key)] for key in keys}
    )


def spoiled(puzzle, rng):
    """It may have lost givens and signs, gained a wrong given, or had clues misprinted."""
    givens, largest = by_cell(puzzle.givens), largest_digits(puzzle)
    filled = [cell for cell in givens if givens[cell]]
    for cell in rng.sample(filled, min(len(filled), rng.randrange(4))):
        givens[cell] = 0
    if rng.random() < 0.4:
        cell = rng.choice([*largest])
        givens[cell] = rng.randint(1, largest[cell])
    puzzle = replace(puzzle, givens=grid_of(puzzle, givens), less=puzzle.less[rng.randrange(3) :])
    if puzzle.clues and rng.random() < 0.6:
        # Up in one and down in another, so that the totals may still balance.
        for clue, change in zip(rng.sample(puzzle.clues, 2), (1, -1), strict=True):
            puzzle = with_other_clue(puzzle, clue, change)
    return puzzle


def marked_at_random(puzzle, rng):
    """Some right digits, and false options struck at random: there, patterns abound."""
    solution, filled, struck = by_cell(solution_of(puzzle)), rng.uniform(0, 0.3), rng.random()
    givens = {cell: digit for cell, digit in solution.items() if rng.random() < filled}
    false = [(*c, d) for c, d in product(solution, range(1, 10)) if d != solution[c]]
    options = [option for option in false if rng.random() < 0.1 + 0.65 * struck]
    return Position.of(replace(puzzle, givens=grid_of(puzzle, givens)), options)


@each_kind
def test_it_answers_to_all_its_names_and_has_known_techniques(kind):
    definition = kind_named(kind)
    for name in (kind, definition.title, *definition.other_names):
        assert find_kind(name) is find_kind(name.upper()) is definition
    assert not any(TECHNIQUES[name].is_shared for name in definition.techniques)
    assert definition.size_fault(*definition.usual_size) is None


@each_kind
def test_a_generated_puzzle_has_one_solution_and_its_seed_decides_it(kind):
    puzzle = sample(kind)
    assert puzzle == generate(kind, puzzle.rows, puzzle.cols, 0) != sample(kind, 1)
    assert brute_force.solutions(puzzle) == [by_cell(solution_of(puzzle))]
    assert obeys_rules(puzzle, solution_of(puzzle))


@each_kind
def test_a_puzzle_can_be_generated_to_a_grade(kind):
    puzzle = generate_graded(kind, *kind_named(kind).usual_size, 1, LABELS[1])
    assert (puzzle.kind, grade(puzzle, timeout=600).label) == (kind, LABELS[1])


@each_kind
def test_spoiled_puzzles_agree_with_brute_force(kind):
    rng, statuses = Random(0), set()
    for number in range(24 if sample(kind, side=4).rows < 9 else 10):
        puzzle = spoiled(sample(kind, number % 3, side=4), rng)
        outcome, expected = solve(puzzle), brute_force.solutions(puzzle, 6)
        found = [by_cell(grid) for grid in islice(solutions(puzzle), 6)]
        statuses.add(outcome.status)
        assert outcome.status == ("none", "unique", "multiple")[min(len(expected), 2)]
        assert len({str(each) for each in found}) == len(expected)
        assert all(obeys_rules(puzzle, grid_of(puzzle, each)) for each in found)
        if outcome.status == "multiple":
            assert [*outcome.differing] == [c for c in found[0] if found[0][c] != found[1][c]]
        if clash := outcome.clash:
            assert clash.givens or clash.clues
            givens = {(r, c): puzzle.givens[r][c] for r, c in clash.givens}
            blamed = replace(puzzle, givens=grid_of(puzzle, givens))
            assert not brute_force.solutions(blamed, 1, only_clues=clash.clues)
    assert {"none", "unique"} <= statuses


@each_kind
def test_the_solutions_of_a_loose_puzzle_are_all_listed(kind):
    """Two rows are left empty, and every clue says as little as its kind allows."""
    puzzle = sample(kind, side=4)
    digits = {cell: digit for cell, digit in by_cell(solution_of(puzzle)).items() if cell[0] > 1}
    runs = [run._replace(target=None) if run.cells[0][0] < 2 else run for run in puzzle.runs]
    loose = replace(puzzle, givens=grid_of(puzzle, digits), less=(), runs=runs)
    found, expected = [*islice(solutions(loose), 500)], brute_force.solutions(loose, 500)
    assert len({*found}) == len(found) == len(expected) > 0
    assert all(obeys_rules(loose, grid) for grid in found)


@each_kind
def test_a_slip_is_shown_exactly_when_a_full_grid_breaks_a_rule(kind):
    puzzle, rng = sample(kind), Random(0)
    solution, largest = by_cell(solution_of(puzzle)), largest_digits(puzzle)
    empty = replace(puzzle, givens=grid_of(puzzle, {}))
    for cell in rng.sample([*largest], 10):
        entries = grid_of(puzzle, solution | {cell: rng.randint(1, largest[cell] + 1)})
        found = [*slips(Position.of(replace(empty, entries=entries)))]
        assert bool(found) != obeys_rules(empty, entries)
        assert all(cell in slip.cells for slip in found)


@cache
def checked_in_random_positions(kind):
    """How many deductions of each technique there were, and how many claims of each sort."""
    rng, own = Random(0), kind_named(kind).techniques
    checked = Counter()
    for number in range(14 if own else 2):
        puzzle = sample(kind, number % 4)
        position = marked_at_random(puzzle, rng)
        checked += check_deductions(position, 2, solution_of(puzzle))
        for technique in (*own, "option-killer", "naked-single", "hidden-single"):
            for step in instances(position, technique)[::2][:5]:
                checked += check_path(position, [step])
    return checked


@each_kind
def test_deductions_follow_from_what_they_name_and_are_told_truly(kind):
    checked = checked_in_random_positions(kind)
    assert all(checked[name] >= 3 for name in (*kind_named(kind).techniques, "trial")), checked


@pytest.mark.parametrize(("kind", "side"), [("futoshiki", 5), ("kakuro", 9)])
def test_a_chain_may_pass_through_clues_and_names_them(kind, side):
    puzzle = generate_needing(kind, side, side, 1, "chain")
    position = Position.of(puzzle)
    for step in takewhile(lambda step: step.technique != "chain", explain(puzzle).steps):
        position = position.apply(step)
    chains = [step for step in instances(position, "chain") if step.clues]
    assert {step.name for step in chains} == {"Clue Chain"}
    assert all(clue.name(puzzle) in step.text for step in chains for clue in step.clues)
    assert check_deductions(position, 12, solution_of(puzzle))["chain"]


def test_every_sort_of_claim_is_checked_somewhere():
    checked = sum(map(checked_in_random_positions, KINDS), Counter())
    assert [check.__name__ for check in CLAIMS if not checked[check.__name__]] == []


@each_kind
def test_trials_are_told_truly_once_cut_down(kind):
    rng, puzzle, inner = Random(1), sample(kind), 0
    for _ in range(2):
        struck = [
            (*c, d) for c in largest_digits(puzzle) for d in range(1, 10) if rng.random() < 0.2
        ]
        right = by_cell(solution_of(puzzle))
        start = Position.of(puzzle, [(r, c, d) for r, c, d in struck if d != right[r, c]])
        for trial in instances(start, "trial"):
            check_path(start, [trial])
            inner += len(trial.steps) - 2
    assert inner


@each_kind
def test_hints_and_the_explanation_replay_to_the_solution(kind):
    puzzle = sample(kind, 1)
    explanation = explain(puzzle, timeout=600)
    assert explanation.complete
    assert check_path(explanation.start, explanation.steps)
    played = puzzle
    # As from a photo each time: digits, but no struck options.
    while (advice := hint(played, timeout=600)).status == "steps":
        check_path(advice.position, advice.steps)
        played = replace(puzzle, entries=advice.position.apply(advice.steps[-1]).digits)
    assert (advice.status, played.entries) == ("finished", solution_of(puzzle))


@each_kind
def test_a_fish_swims_in_rows_and_columns_alone(kind):
    """Each pair of places is a line's last, or those of a diagonal, a window or a box."""
    puzzle, rng, found = sample(kind, side=9), Random(0), 0
    solution = by_cell(solution_of(puzzle))
    for _ in range(6):
        false = [(*c, d) for c, d in product(solution, range(1, 10)) if d != solution[c]]
        bare = replace(puzzle, givens=grid_of(puzzle, {}))
        for step in instances(Position.of(bare, rng.sample(false, len(false) * 5 // 6)), "fish"):
            found += 1
            assert all(solution[row, col] != digit for row, col, digit in step.eliminations)
            assert re.match(r"In (rows|columns) \d", step.text)
    assert bool(found) == kind_named(kind).is_square


@each_kind
def test_the_canonical_form_ignores_turns_and_reflections_but_no_clue(kind):
    puzzle = view = sample(kind)
    for move in (transposed, mirrored) * 4:
        view = move(view)
        assert canonical(view) == canonical(puzzle)
    assert view == puzzle != mirrored(puzzle)
    solution = by_cell(solution_of(puzzle))
    others = [with_other_clue(puzzle, clue) for clue in puzzle.clues]
    others += [replace(puzzle, givens=grid_of(puzzle, solution)), sample(kind, 1)]
    assert canonical(puzzle) not in map(canonical, others)


def test_no_two_kinds_share_a_canonical_form():
    full, forms = solution_of(sample("sudoku", side=9)), []
    for kind in KINDS:
        with suppress(InvalidPuzzleError):
            forms.append(canonical(Puzzle(kind, full)))
    assert len({*forms}) == len(forms) > 2


@each_kind
@pytest.mark.parametrize("side", [4, 9])
def test_every_format_gives_it_back_whole_or_refuses_it(kind, side):
    puzzle, holders = sample(kind, side=side), set()
    for name, writer in WRITERS.items():
        with suppress(UnfitError):
            text = writer.head + writer.write(puzzle) + writer.tail
            holders.add(name)
        if name in holders:
            assert [replace(each, title=None) for each in parse_puzzles(text)] == [puzzle], name
    assert {"json", "text"} <= holders


@each_kind
def test_every_picture_shows_it(kind, run, tmp_path):
    puzzle, source = sample(kind), tmp_path / "puzzle.json"
    source.write_text(json.dumps(puzzle_fields(puzzle)))

    def printed(command, *options):
        result = run(command, source, *options)
        assert result.code == 0, result.err
        return result.out

    digits = [str(digit) for digit in by_cell(solution_of(puzzle)).values() if digit]
    figures = Counter("".join(digits + [str(c.target) for c in (*puzzle.cages, *puzzle.runs)]))
    assert Counter(printed("solve")) >= figures
    printed("solve", "-o", tmp_path / "solved.svg")
    texts = ElementTree.parse(tmp_path / "solved.svg").iterfind(".//{*}text")
    assert Counter("".join(piece for text in texts for piece in text.itertext())) >= figures
    printed("solve", "-o", tmp_path / "solved.png")
    printed("hint", "-o", tmp_path / "hint.png")
    pictures = [Image.open(tmp_path / name).convert("L") for name in ("solved.png", "hint.png")]
    assert all(each.getextrema()[0] < 80 and each.getextrema()[1] > 240 for each in pictures)
    printed("print", "-o", tmp_path / "sheet.pdf")
    assert (tmp_path / "sheet.pdf").read_bytes().startswith(b"%PDF")
