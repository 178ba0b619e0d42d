"""The commands on pictures of every kind, through the real networks."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from games import with_entries
from pictures import FIXTURES, fixture_puzzles, page, photo, scan
from PIL import Image
from shelves import read_titles_with, records, work_in_turn

import puzzlelens
from puzzlelens import Puzzle, generate, solve
from puzzlelens.engine import KINDS, kind_named
from puzzlelens.formats import WRITERS, puzzle_fields

PUZZLES = {
    kind: generate(kind, *[min(side for side in kind_named(kind).sides if side >= 6)] * 2, seed=1)
    for kind in KINDS
}
CELL = 56
# A player keeps clear of the small print.
NEAT = {"cell": CELL, "entry_height": 0.48, "untidiness": 0.03}


def saved(pixels, name="page.png"):
    Image.fromarray(pixels).save(name, compress_level=1)
    return name


def holds(record, puzzle):
    return puzzle_fields(puzzle).items() <= record.items()


def test_our_own_sheets_read_back(run):
    typed = "".join(map(WRITERS["json"].write, PUZZLES.values())).encode()
    assert run("print", "-", "--per-page", 6, "-o", "sheets.pdf", stdin=typed).code == 0
    readings = puzzlelens.read("sheets.pdf")
    assert [each.puzzle for each in readings] == list(PUZZLES.values())
    assert not any(each.review for each in readings)


@pytest.mark.parametrize("kind", KINDS)
def test_a_half_solved_photo_is_checked_and_hinted(run, kind):
    puzzle, solution = PUZZLES[kind], np.array(solve(PUZZLES[kind]).solution)
    free = np.argwhere(np.equal(puzzle.givens, 0) & (solution > 0)).tolist()
    right = {(row, col): solution[row, col] for row, col in free[::2]}
    cell = list(right)[2]
    mistaken = with_entries(puzzle, right | {cell: 4 if right[cell] == 3 else 3})
    result = run("check", saved(photo(mistaken, **NEAT)), "--json")
    assert (result.code, result.records[0]["mistakes"]) == (1, [list(cell)])
    assert holds(result.records[0], mistaken) and not result.records[0]["review"]

    played = with_entries(puzzle, right)
    result = run("hint", saved(photo(played, **NEAT)), "-o", "hint.jpg", "--json")
    (typed,) = run("hint", "-", "--json", stdin=WRITERS["json"].write(played).encode()).records
    assert (result.code, result.records[0]["hint"]) == (0, typed["hint"])
    assert Path("hint.jpg").exists()


def test_a_whole_page_is_solved_with_no_options(run):
    result = run("solve", FIXTURES / "puzzle_page.jpg", "--json")
    assert (result.code, result.err.count("not read")) == (0, 0)
    for record, puzzle in zip(result.records, fixture_puzzles("puzzle_page.jpg"), strict=True):
        assert holds(record, puzzle) and record["confidence"] > 0.95
        assert np.array_equal(record["solution"], solve(puzzle).solution)


def test_a_misprinted_clue_is_reported_and_then_corrected(run):
    killer = PUZZLES["killer"]
    cage, *others = killer.cages
    misprinted = replace(killer, cages=[cage._replace(target=cage.target + 10), *others])
    name = saved(scan(misprinted, cell=CELL))
    result = run("solve", name)
    assert (result.code, "--clue r1c1=12" in result.out) == (1, True)
    result = run("solve", name, "--clue", f"r1c1={cage.target}", "--json")
    assert (result.code, holds(result.records[0], killer)) == (0, True)


def test_a_grid_that_is_cut_off_is_named_beside_one_that_is_read(run):
    placed = (PUZZLES["sudoku"], 1, 1), (generate("sudoku", 9, 9, seed=1), 1, 9)
    name = saved(page(*placed, size=(11, 15.4)))
    assert "was not read: the grid runs off the right edge" in run("read", name).err
    (record,) = run("read", name, "--json").records
    assert (len(record["unread"]), record["review"]) == (1, False)
    assert "was not read" in run("solve", "-", stdin=json.dumps(record).encode()).err


def test_a_mixed_book_is_digitized_with_its_answers(run, monkeypatch):
    work_in_turn(monkeypatch)
    read_titles_with(monkeypatch)
    puzzles = killer, kenken, futoshiki, kakuro = [
        PUZZLES[kind] for kind in ("killer", "kenken", "futoshiki", "kakuro")
    ]
    answers = [
        replace(kakuro, givens=solve(kakuro).solution),
        Puzzle("sudoku", solve(killer).solution),
        Puzzle("futoshiki", solve(futoshiki).solution),
        replace(kenken, givens=solve(kenken).solution),
    ]
    for name, grids in (("1.png", puzzles), ("2.png", answers)):
        placed = [(each, 1 + 7.5 * (n // 2), 1 + 7.5 * (n % 2)) for n, each in enumerate(grids)]
        saved(page(*placed, size=(15.5, 15.5), cell=CELL), name)
    result = run("digitize", "1.png", "2.png", "-o", "out")
    assert "4 answer grids: 4 matched, all in agreement" in result.out
    assert all(map(holds, records(), puzzles)) and result.code == 0
