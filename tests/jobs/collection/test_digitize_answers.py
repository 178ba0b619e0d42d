"""Printed answers and misread copies: finding their puzzles, and what it means when they differ."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from shelves import mesh_at, read_titles_with, read_with, records, save_book, work_in_turn

from puzzlelens import Puzzle, Reading, Run, generate, solve
from puzzlelens.jobs.collection import Collection, version_of

FIRST, SECOND, THIRD = (generate("sudoku", 9, 9, seed=seed) for seed in range(3))


def answer(puzzle, title=None):
    return replace(puzzle, givens=solve(puzzle).solution, title=title)


@pytest.fixture
def catalogue(run, monkeypatch):
    def catalogue(*pages, unsure=()):
        """The entries of a book with one of these grids on each page."""

        def read(picture, _):
            grid = pages[picture.page - 1]
            role = "answer" if grid.is_filled_by(grid.givens) else "puzzle"
            mesh = mesh_at(8, 8, grid.rows, grid.cols, cell=7)
            return [Reading(grid, solve(grid), role, grid in unsure, page=picture.page, mesh=mesh)]

        work_in_turn(monkeypatch)
        read_with(monkeypatch, read)
        read_titles_with(monkeypatch, lambda picture: pages[picture.page - 1].title)
        shutil.rmtree("out", ignore_errors=True)
        save_book("book.tif", *range(len(pages)))
        assert run("digitize", "book.tif", "-o", "out").code < 2
        entries = {entry.id: entry for entry in Collection(Path("out")).entries()}
        return [entries[record["id"]] for record in records()]

    return catalogue


def answer_pages(entries):
    return [each.record.get("answer", {}).get("source", {}).get("page") for each in entries]


def test_answers_are_matched_in_any_order_and_yesterdays_is_left_alone(catalogue):
    entries = catalogue(FIRST, SECOND, answer(THIRD), answer(SECOND))
    assert answer_pages(entries) == [None, 4, None, None]
    assert not any(each.doubtful for each in entries)


def test_a_finished_grid_is_an_answer_only_beside_its_blank_puzzle(catalogue):
    first, second = (
        replace(each, entries=np.subtract(solve(each).solution, each.givens))
        for each in (FIRST, SECOND)
    )
    entries = catalogue(FIRST, first, second)
    assert [each.record["role"] for each in entries] == ["puzzle", "answer", "puzzle"]
    assert answer_pages(entries) == [2, None, None]
    marked = entries[1]
    assert marked.record["givens"] == entries[0].record["solution"]
    assert not {"entries", "duplicate_of"} & marked.record.keys()
    version = version_of(marked.record, marked.dismissed)
    assert Collection(Path("out")).correct(marked.id, None, version=version).dismissed


def test_the_number_decides_between_puzzles_with_one_solution(catalogue):
    one, two = (replace(FIRST, title=f"Puzzle {number}") for number in (1, 2))
    entries = catalogue(one, two, answer(FIRST, "Solution 2"), answer(FIRST, "Solution 1"))
    assert answer_pages(entries)[:2] == [4, 3]


def test_a_misreading_that_still_has_one_solution_is_caught_by_the_answer(catalogue):
    def misreadings():
        for row, col in np.argwhere(FIRST.givens):
            for digit in set(range(1, 10)) - {FIRST.givens[row][col]}:
                givens = np.array(FIRST.givens)
                givens[row, col] = digit
                yield Puzzle("sudoku", givens)

    misread = next(each for each in misreadings() if solve(each).solution)
    _, puzzle, _ = catalogue(SECOND, misread, answer(FIRST))
    assert (answer_pages([puzzle]), puzzle.record["answer"]["agrees"]) == ([3], False)
    assert puzzle.record["review"] and puzzle.doubtful


def test_an_answer_that_is_itself_in_doubt_casts_none_on_its_puzzle(catalogue):
    digits = np.array(solve(FIRST).solution)
    digits[0, 0] = digits[0, 1]
    misprinted = Puzzle("sudoku", digits)
    puzzle, wrong = catalogue(FIRST, misprinted, unsure=[misprinted])
    assert not puzzle.record["answer"]["agrees"]
    assert (puzzle.doubtful, wrong.doubtful) == (False, True)


def test_a_killers_answer_may_be_printed_without_its_cages(catalogue):
    killer = generate("killer", 6, 6, seed=1)
    entries = catalogue(killer, Puzzle("sudoku", solve(killer).solution))
    assert answer_pages(entries) == [2, None]
    assert not any(each.doubtful for each in entries)


def test_the_clues_decide_between_puzzles_with_one_solution(catalogue):
    one = generate("futoshiki", 4, 4, seed=1)
    digits = solve(one).solution
    signs = (sorted([(r, 0), (r, 1)], key=lambda at: digits[at[0]][at[1]]) for r in range(4))
    other = replace(one, less=[*one.less, *signs])
    assert other != one
    assert answer_pages(catalogue(one, other, answer(other), answer(one)))[:2] == [4, 3]


def test_black_cells_do_not_make_an_answer_like_an_unsolved_puzzle(catalogue):
    def corner(*targets):
        """Four white cells among many black ones."""
        rows, cols = [[(1, 1), (1, 2)], [(2, 1), (2, 2)]], [[(1, 1), (2, 1)], [(1, 2), (2, 2)]]
        lines = zip(["across", "across", "down", "down"], rows + cols, targets, strict=True)
        return Puzzle("kakuro", np.zeros((6, 6), int), runs=[Run(*line) for line in lines])

    sound, unsolvable = corner(3, 4, 4, 3), corner(17, 17, 3, 3)
    assert answer_pages(catalogue(unsolvable, answer(corner(3, 4, 3, 4)))) == [None, None]
    assert answer_pages(catalogue(sound, answer(sound))) == [2, None]


def test_a_mixed_book_with_bare_answers(catalogue):
    kenken, kakuro = (generate(kind, 6, 6, seed=1) for kind in ("kenken", "kakuro"))
    digits = np.array(solve(kakuro).solution)
    bare = [run._replace(target=None) for run in kakuro.runs]
    inner = [run._replace(cells=np.subtract(run.cells, 1).tolist()) for run in bare]
    for sums_left_out in (
        Puzzle("kakuro", digits, runs=bare),
        Puzzle("kakuro", digits[1:, 1:], runs=inner),
    ):
        entries = catalogue(
            kenken, kakuro, sums_left_out, Puzzle("futoshiki", solve(kenken).solution)
        )
        assert answer_pages(entries) == [4, 3, None, None]
        assert not any(each.doubtful for each in entries)


def with_more_givens(puzzle, count):
    givens = np.array(puzzle.givens)
    for row, col in np.argwhere(givens == 0)[:count]:
        givens[row, col] = solve(puzzle).solution[row][col]
    return replace(puzzle, givens=givens)


def likely_originals(entries):
    links = (each.record.get("likely_duplicate_of") for each in entries)
    return [link and link["source"]["page"] for link in links]


@pytest.mark.parametrize("puzzle", [FIRST, generate("killer", 4, 4, seed=1)], ids=lambda p: p.kind)
def test_the_weaker_of_two_nearly_equal_readings_goes_to_review(catalogue, puzzle):
    misread = with_more_givens(puzzle, 1)
    entries = catalogue(misread, puzzle, puzzle, SECOND)
    assert likely_originals(entries) == [2, None, None, None]
    assert [each.doubtful and each.record["review"] for each in entries] == [True] + [False] * 3
    assert likely_originals(catalogue(misread, puzzle, puzzle, unsure=[puzzle])) == [None, 1, 1]


def test_an_easier_edition_and_confirmed_readings_are_no_misreadings(catalogue):
    assert likely_originals(catalogue(FIRST, with_more_givens(FIRST, 12))) == [None, None]
    puzzles = FIRST, with_more_givens(FIRST, 1)
    first, second = catalogue(*puzzles)
    collection = Collection(Path("out"))
    collection.correct(second.id, puzzles[1])
    assert collection.entry(first.id).record["likely_duplicate_of"]["id"] == second.id
    collection.correct(first.id, FIRST)
    assert likely_originals(collection.entries()) == [None, None]
