"""Printed answers: finding their puzzles, and what it means when they differ."""

from dataclasses import replace

import numpy as np
import pytest

from puzzlelens import Puzzle, Run, generate, solve
from puzzlelens.jobs.collection.catalogue import Catalogue
from puzzlelens.jobs.collection.folder import Folder
from puzzlelens.jobs.collection.grids import graded_record
from puzzlelens.jobs.collection.store import File, Grid, Part
from puzzlelens.jobs.collection.upgrading import writable_store
from puzzlelens.jobs.common.reading import read_typed

FIRST, SECOND, THIRD = (generate("sudoku", 9, 9, seed=seed) for seed in range(3))


def answer(puzzle, title=None):
    return replace(puzzle, givens=solve(puzzle).solution, title=title)


@pytest.fixture
def catalogue(tmp_path):
    def catalogue(*pages, unsure=()):
        """The entries of a book with one of these grids on each page."""
        folder, file = Folder(tmp_path), File("book", "book", "book", "", "", len(pages), True)
        folder.create()
        with writable_store(folder) as store:
            store.put_file(file)
            for page, puzzle in enumerate(pages, 1):
                reading = replace(read_typed(puzzle, 10), page=page, review=puzzle in unsure)
                store.put_part(file, Part(page, [Grid(str(page), graded_record(reading, 10))]))
            return list(Catalogue(store).entries())

    return catalogue


def answer_pages(entries):
    return [each.record.get("answer", {}).get("source", {}).get("page") for each in entries]


def test_answers_are_matched_in_any_order_and_yesterdays_is_left_alone(catalogue):
    entries = catalogue(FIRST, SECOND, answer(THIRD), answer(SECOND))
    assert answer_pages(entries) == [None, 4, None, None]
    assert not any(each.doubtful for each in entries)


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
    assert puzzle.record["answer"] == {"source": {"file": "book", "page": 3}, "agrees": False}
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
