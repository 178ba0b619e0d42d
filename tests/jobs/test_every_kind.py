"""The commands on typed puzzles of every kind: no clue is lost, and a black cell is not empty."""

import json
from dataclasses import replace
from functools import cache
from html import unescape
from pathlib import Path

import numpy as np
import pytest
from games import files, typed, with_entries
from shelves import records, work_in_turn

import puzzlelens
from puzzlelens import Cage, Puzzle, generate, solve
from puzzlelens.engine import KINDS, all_kinds, kind_named
from puzzlelens.formats import WRITERS, puzzle_fields


@cache
def small(kind):
    side = min(side for side in kind_named(kind).sides if side >= 6)
    return generate(kind, side, side, seed=1)


def open_cells(puzzle):
    empty = np.argwhere(np.equal(puzzle.givens, 0)).tolist()
    return [(row, col) for row, col in empty if (row, col) not in puzzle.black]


def holds(record, puzzle):
    return puzzle_fields(puzzle).items() <= record.items()


@pytest.mark.parametrize("kind", KINDS)
def test_each_command_gives_the_whole_puzzle(run, kind):
    name = typed(small(kind))
    for command in ("read", "solve", "check", "hint", "explain", "analyze"):
        words, result = run(command, name), run(command, name, "--json")
        assert (words.code, result.code) == (0, 0), command
        assert f"{kind_named(kind).title}, one solution" in words.out
        assert holds(result.records[0], small(kind))


@pytest.mark.parametrize("kind", KINDS)
def test_check_finds_the_one_wrong_entry_and_hint_sees_the_end(run, kind):
    puzzle, solution = small(kind), solve(small(kind)).solution
    right = {(row, col): solution[row][col] for row, col in open_cells(puzzle)}
    cell = next(iter(right))
    result = run("check", typed(with_entries(puzzle, right | {cell: right[cell] % 2 + 1})))
    assert result.code == 1
    assert f"Wrong: {puzzle.cell_name(cell)} (1 of {len(right)})." in result.out
    done = run("hint", typed(with_entries(puzzle, right)), "--json")
    assert done.records[0]["hint"]["status"] == "finished"


def test_convert_keeps_the_level_and_other_keys(run):
    for kind in KINDS:
        more = {"runs": 7} if kind == "sudoku" else {"level": "3/4", "solutions": 1, "mine": [1]}
        given = json.dumps(puzzle_fields(small(kind)) | more).encode()
        (record,) = run("convert", "-", "--to", "json", stdin=given).records
        assert holds(record, small(kind))
        assert more.items() <= record.items()


def test_a_collection_keeps_clues_and_levels_through_corrections(run, monkeypatch):
    work_in_turn(monkeypatch)
    puzzles = [small(kind) for kind in KINDS]
    answers = [replace(puzzle, givens=solve(puzzle).solution) for puzzle in puzzles]
    lines = (json.dumps(puzzle_fields(each) | {"level": "Mild"}) for each in puzzles + answers)
    Path("book.jsonl").write_text("\n".join(lines))
    result = run("digitize", "book.jsonl", "-o", "out")
    assert result.code == 0
    assert f"{len(KINDS)} answer grids: {len(KINDS)} matched, all in agreement" in result.out
    report = unescape(Path("out/report.html").read_text())
    assert "printed as Mild" in report
    for puzzle, record in zip(puzzles, records(), strict=False):
        text = WRITERS["text"].write(puzzle)
        assert text.replace("\n", "\nlevel: Mild\n", 1) in report
        Path(f"out/corrections/{record['id']}.txt").write_text(text)
    assert run("digitize", "book.jsonl", "-o", "out").code == 0
    for puzzle, record in zip(puzzles, records(), strict=False):
        assert holds(record, puzzle)
        assert (record["corrected"], record["level"], record["role"]) == (True, "Mild", "puzzle")
        assert "grade" in record
        assert "duplicate_of" not in record


def killer_with(target, *cells):
    """Every other cell is a cage of its own."""
    digits = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
    others = (Cage((at,), digits[at[0]][at[1]]) for at in np.ndindex(4, 4) if at not in cells)
    return Puzzle("killer", np.zeros((4, 4), int), cages=[Cage(cells, target), *others])


def test_a_clue_that_cannot_be_made_is_named(run, monkeypatch):
    name = typed(killer_with(23, (3, 0), (3, 1)))
    words = "The 23 cage at r4c1 cannot be made of two cells."
    result = run("solve", name)
    assert (result.code, words in result.out) == (1, True)
    (record,) = run("solve", name, "--json").records
    assert record["clash"]["clues"] == [{"cells": [[3, 0], [3, 1]], "target": 23, "op": "+"}]
    work_in_turn(monkeypatch)
    run("digitize", name, "-o", "out")
    assert words in Path("out/report.html").read_text()


def test_givens_and_clues_that_clash_are_named_together(run, monkeypatch):
    givens = [[3, 2, 0, 0], *[[0] * 4] * 3]
    name = typed(Puzzle("futoshiki", givens, less=[((0, 0), (0, 1))]))
    words = "the 3 at r1c1, the 2 at r1c2, the sign r1c1 < r1c2"
    assert words in run("solve", name).out
    work_in_turn(monkeypatch)
    run("digitize", name, "-o", "out")
    assert words in unescape(Path("out/report.html").read_text())
    plain = typed(Puzzle("sudoku", [[1, 1, 0, 0], *[[0] * 4] * 3]))
    assert run("solve", plain, "--json").records[0]["clash"].keys() == {"givens", "blocks"}


@pytest.mark.parametrize("kind", [kind for kind in all_kinds() if kind.other_names])
def test_a_kind_answers_to_its_other_names(run, kind):
    name = typed(small(kind.name))
    for other in (kind.title, kind.other_names[0].upper()):
        assert run("read", name, "--kind", other).code == 0
        assert puzzlelens.read(name, kind=other)[0].puzzle.kind == kind.name


def test_generate_takes_another_name_and_lists_the_kinds(run):
    assert run("generate", "Tectonic", "--size", 4, "--json").records[0]["kind"] == "suguru"
    refusal, manual = run("generate", "chess"), run("generate", "--help")
    assert refusal.code == 2
    assert all(kind in refusal.err and kind in manual.out for kind in KINDS)


EMPTY = Puzzle("sudoku", np.zeros((4, 4), int))


def test_all_lists_each_solution_once_and_says_whether_there_are_more(run):
    for most, count, more in ((1, 1, True), (287, 287, True), (288, 288, False), (999, 288, False)):
        result = run("solve", typed(EMPTY), "--all", most, "--json")
        (record,) = result.records
        assert (result.code, record["status"], record["more_solutions"]) == (1, "multiple", more)
        assert len({str(each) for each in record["solutions"]}) == count
    assert all(solve(Puzzle("sudoku", each)).status == "unique" for each in record["solutions"])
    words = run("solve", typed(EMPTY), "--all", 3).out
    assert (words.count("Solution "), "There are more than 3 solutions." in words) == (3, True)
    assert [run("solve", typed(EMPTY), "--all", most).code for most in (0, 1001)] == [2, 2]


@pytest.mark.parametrize("kind", KINDS)
def test_all_gives_the_one_solution_of_a_sound_puzzle(run, kind):
    result = run("solve", typed(small(kind)), "--all", 5, "--json")
    (record,) = result.records
    assert (result.code, record["more_solutions"]) == (0, False)
    assert record["solutions"] == [record["solution"]]


def test_all_stops_at_the_timeout(run, monkeypatch):
    monkeypatch.setattr(puzzlelens.Reading, "time_left", lambda *_: 0)
    (record,) = run("solve", typed(EMPTY), "--all", 999, "--json").records
    assert (record["more_solutions"], len(record["solutions"]) < 288) == (None, True)
    assert "raise --timeout" in run("solve", typed(EMPTY), "--all", 999).out


def test_all_draws_each_solution_if_asked(run):
    run("solve", typed(EMPTY), "--all", 2)
    run("solve", typed(EMPTY), "--all", 2, "-o", "way.svg")
    assert files() == ["game.json", "way.1.svg", "way.2.svg"]
    assert Path("way.1.svg").read_text() != Path("way.2.svg").read_text()


def test_listed_solutions_last_until_a_clue_rules_one_out(run):
    (record,) = run(
        "solve", typed(replace(EMPTY, kind="futoshiki", blocks=None)), "--all", 1, "--json"
    ).records
    first, second = record["solutions"][0][0][:2]
    against = [[0, 0], [0, 1]] if first > second else [[0, 1], [0, 0]]
    for less, kept in (([], True), ([against], False)):
        given = json.dumps(record | {"less": less}).encode()
        (converted,) = run("convert", "-", "--to", "json", stdin=given).records
        assert ("solutions" in converted, "more_solutions" in converted) == (kept, kept)


def test_bare_cells_are_told_how_to_be_another_kind(run):
    line = WRITERS["line"].write(replace(small("sudoku-x"), kind="sudoku")).strip()
    advice = "type `sudoku-x` on a line above it"
    refused = run("solve", line, "--kind", "diagonal")
    assert (refused.code, advice in refused.err) == (2, True)
    assert "above it" not in run("solve", line, "--kind", "killer").err
    Path("headed.txt").write_text(f"sudoku-x\n{line}\n")
    assert run("solve", "headed.txt", "--kind", "diagonal").code == 0
