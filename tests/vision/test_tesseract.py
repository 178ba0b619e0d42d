"""Tesseract's say on digits, with evidence made by hand in place of the networks'."""

import os
import shutil

import numpy as np
import pytest
from made_evidence import evidence_of, interpreted, view_of, waver, waver_number

from puzzlelens import generate
from puzzlelens.vision.evidence.features import BLANK, OPERATOR_SLOT
from puzzlelens.vision.evidence.tesseract_reader import reread, second_opinion

pytestmark = pytest.mark.skipif(
    not shutil.which("tesseract") and not os.environ.get("CI"), reason="Tesseract is not installed"
)


@pytest.fixture(autouse=True)
def one_thread(monkeypatch):
    monkeypatch.setenv("OMP_THREAD_LIMIT", "1")


@pytest.mark.parametrize("kind", ["suguru", "killer", "kenken", "futoshiki", "kakuro"])
def test_it_reads_givens_and_clues_where_the_networks_see_only_sevens(kind):
    puzzle = generate(kind, 6, 6, seed=1)
    evidence = evidence_of(puzzle, view_of(puzzle, 72))
    for cell in map(tuple, np.argwhere(puzzle.givens)):
        waver(evidence, cell, {7: 1})
    has_digit = evidence.numbers.slots[..., BLANK] < 0.5
    has_digit[:, OPERATOR_SLOT] = False
    evidence.numbers.slots[has_digit] = np.eye(BLANK + 1)[7]
    assert interpreted(reread(evidence)).reading().puzzle == puzzle


@pytest.mark.parametrize(("chance", "is_swayed"), [(0.3, True), (0.02, False)])
def test_its_second_opinion_settles_a_close_call_only(chance, is_swayed):
    killer = generate("killer", 6, 6, seed=1)
    evidence = evidence_of(killer, view_of(killer, 72))
    cage = next(cage for cage in killer.cages if cage.target < 9)
    waver_number(evidence, cage.cells[0], "target", {cage.target: chance, 9: 1 - chance})
    reading = interpreted(second_opinion(evidence)).reading()
    assert (reading.puzzle, not reading.repairs) == (killer, is_swayed)


def test_a_digit_that_cannot_be_cut_out_may_be_any():
    puzzle = generate("sudoku", 6, 6, seed=1)
    evidence = evidence_of(puzzle, view_of(puzzle, 72))
    cell = tuple(np.argwhere(np.equal(puzzle.givens, 0))[0].tolist())
    waver(evidence, cell, {1: 1})
    assert reread(evidence).cells.signs[cell].max() < 0.2
