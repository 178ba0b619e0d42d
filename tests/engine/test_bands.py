"""Band analysis: the worked examples, and each property over seeded solutions."""

from itertools import permutations, product
from random import Random

import pytest
from symmetries import disguised, line_order, solved_grids

from puzzlelens.engine.analysis.bands import MATCHED_ROWS, band_of, bands_of, stacks_of
from puzzlelens.engine.errors import InvalidPuzzleError
from puzzlelens.engine.geometry import fold, transpose

GRIDS = solved_grids(40)
BANDS = [lines[top : top + 3] for g in GRIDS for lines in (g, transpose(g)) for top in (0, 3, 6)]
# For each triple, the box of its minirow in each row.
DIAGONAL = [(0, 1, 2), (1, 2, 0), (2, 0, 1)]
ANTIDIAGONAL = [(0, 2, 1), (1, 0, 2), (2, 1, 0)]


def grid(text):
    return tuple(tuple(map(int, row)) for row in text.split())


def minirow(rows, row, box):
    return set(fold(rows[row], 3)[box])


def shared(rows, triple):
    return tuple(sorted(set.intersection(*(minirow(rows, *place) for place in enumerate(triple)))))


def test_the_full_matched_example():
    band = band_of(grid("529814367 367259148 418763529"))
    assert (band.type, band.orientation) == ("full", "diagonal")
    assert band.matrices[0] == grid("003 300 030")
    assert (band.pairs, band.singles) == ((), ())


def test_the_half_matched_example():
    band = band_of(grid("274685913 653941782 891372654"))
    assert (band.type, band.orientation) == ("half", "antidiagonal")
    assert band.matrices[0] == grid("021 102 210")
    assert (band.pairs, band.singles) == (grid("27 56 19"), (3, 4, 8))


def test_the_sample_holds_every_type_and_orientation():
    assert len({(band.type, band.orientation) for band in map(band_of, BANDS)}) == 4


def test_any_pair_of_independent_minirows_decides_the_type():
    for rows in BANDS:
        band = band_of(rows)
        for (row, other), matrix in zip(MATCHED_ROWS, band.matrices, strict=True):
            for a, b in product(range(3), repeat=2):
                count = len(minirow(rows, row, a) & minirow(rows, other, b))
                assert matrix[a][b] == count
                assert count in ({0} if a == b else {"full": {0, 3}, "half": {1, 2}}[band.type])


def test_the_orientation_is_that_of_the_triples_that_share_most():
    for rows in BANDS:
        band = band_of(rows)
        ways = (DIAGONAL, ANTIDIAGONAL)[:: 1 if band.orientation == "diagonal" else -1]
        along, against = ([shared(rows, triple) for triple in way] for way in ways)
        if band.type == "full":
            assert [*map(len, along + against)] == [3, 3, 3, 0, 0, 0]
        else:
            assert [*map(len, along + against)] == [2, 2, 2, 1, 1, 1]
            assert band.pairs == tuple(along)
            assert band.singles == tuple(sorted(digit for (digit,) in against))


@pytest.mark.parametrize("order", DIAGONAL[1:] + ANTIDIAGONAL)
def test_a_swap_flips_the_orientation_and_a_cyclic_shift_keeps_it(order):
    for rows in BANDS[:60]:
        before = band_of(rows)
        moved_rows = tuple(rows[row] for row in order)
        moved_boxes = tuple(sum((fold(row, 3)[box] for box in order), ()) for row in rows)
        for after in map(band_of, (moved_rows, moved_boxes)):
            assert after.type == before.type
            assert (after.orientation == before.orientation) == (order in DIAGONAL)


def test_the_minlex_form_starts_by_its_type_and_survives_every_move():
    rng = Random(0)
    for rows in BANDS:
        band, cols, labels = band_of(rows), line_order(rng), rng.sample(range(1, 10), 9)
        assert band.minlex[:12] == {"full": "123456789456", "half": "123456789457"}[band.type]
        moved = tuple(tuple(labels[row[col] - 1] for col in cols) for row in rng.sample(rows, 3))
        assert band_of(moved).minlex == band.minlex


def test_the_minlex_form_is_the_least_of_all_7776_arrangements():
    def arrangements(rows):
        for boxes in permutations(fold(range(9), 3)):
            for cols, order in product(product(*map(permutations, boxes)), permutations(rows)):
                text = "".join(str(row[col]) for row in order for box in cols for col in box)
                yield text.translate(str.maketrans(text[:9], "123456789"))

    full = [rows for rows in BANDS if band_of(rows).type == "full"]
    for rows in BANDS[:6] + full[:3]:
        assert band_of(rows).minlex == min(arrangements(rows))


def test_a_disguised_grid_has_the_same_six_forms():
    def forms(solution):
        return sorted(band.minlex for band in bands_of(solution) + stacks_of(solution))

    rng = Random(1)
    for solution in GRIDS[:10]:
        assert forms(disguised(solution, rng)) == forms(solution)
        assert stacks_of(solution)[2] == band_of(transpose(solution)[6:])


@pytest.mark.parametrize("text", ["123456789 123456789 123456789", "123456789 456789123", "1 2 3"])
def test_rows_that_are_no_band_are_refused(text):
    with pytest.raises(InvalidPuzzleError):
        band_of(grid(text))
