"""Pictures in, readings out, through the real networks."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from pictures import (
    FIXTURES,
    FONTS,
    PHOTO,
    PLAIN,
    assert_reads,
    fixture_puzzle,
    fixture_puzzles,
    page,
    photo,
    printed,
    read_one,
    scan,
    with_givens,
)

import puzzlelens
from puzzlelens import Puzzle, PuzzleLensError, generate, solve
from puzzlelens.engine import KINDS
from puzzlelens.vision import networks
from training.labels import channel
from training.synth.camera import Pose
from training.synth.content import Content, content_of
from training.synth.decoys import DECOYS, decoy_content
from training.synth.scene import Setup, render

SUGURU = generate("suguru", 7, 6, seed=1)
SUDOKU = generate("sudoku", 9, 9, seed=1)
JIGSAW = generate("jigsaw", 7, 7, seed=1)
# The whole page is solved in the commands' tests.
PICTURES = sorted(path.name for path in FIXTURES.glob("*.*g") if not fixture_puzzles(path)[1:])


@pytest.mark.parametrize("name", PICTURES)
def test_fixture(name):
    wanted = fixture_puzzle(name)
    reading = assert_reads(FIXTURES / name, wanted)
    assert (reading.puzzle.entries, reading.unread) == (wanted.entries, ())


def test_each_kind_has_a_fixture_of_its_own():
    assert {fixture_puzzle(name).kind for name in PICTURES} == set(KINDS)


@pytest.mark.parametrize(
    ("kind", "rows", "cols"),
    [
        *(("suguru", *size) for size in ((4, 4), (11, 4), (4, 11), (9, 9), (20, 20), (30, 30))),
        *(("sudoku", side, side) for side in (4, 6, 8, 12, 16)),
        *(("jigsaw", side, side) for side in (5, 9, 12)),
    ],
)
def test_kind_and_size_are_worked_out(kind, rows, cols):
    puzzle = generate(kind, rows, cols, seed=2)
    assert_reads(photo(puzzle), puzzle)


@pytest.mark.parametrize("symbols", ["123456789ABCDEFG", "0123456789ABCDEF"])
def test_letters(symbols):
    plain = generate("sudoku", 16, 16, seed=3)
    puzzle = Puzzle("sudoku", plain.givens, symbols=symbols)
    assert assert_reads(photo(puzzle), puzzle).puzzle.symbols == symbols


def test_tall_boxes():
    wide = generate("sudoku", 6, 6, seed=3)
    tall = Puzzle("sudoku", np.transpose(wide.givens), np.transpose(wide.blocks))
    assert_reads(photo(tall), tall)


@pytest.mark.parametrize("turns", range(4))
def test_the_digits_say_which_way_is_up(turns):
    upright = scan(SUGURU, cell=40)
    marker = np.zeros(upright.shape[:2])
    marker[40, 40] = 1
    reading = assert_reads(np.rot90(upright, turns), SUGURU)
    y, x = np.argwhere(np.rot90(marker, turns))[0]
    assert reading.corners[0] == pytest.approx((x, y), abs=4)


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_few_turned_digits_are_enough(turns):
    small = generate("sudoku", 4, 4, seed=2)
    assert_reads(np.rot90(scan(small, cell=50, digit_height=0.65), turns), small)


@pytest.mark.parametrize(
    "conditions",
    [
        {"pose": Pose(48, 10), "cell": 50},
        {"pose": Pose(10, 44)},
        {"pose": Pose(10, 3, curl=1)},
        {"pose": Pose(10, 3, fold=1)},
        {"pose": Pose(10, 3, crumple=0.8)},
        {"damage": replace(PHOTO, blur=0.05)},
        {"damage": replace(PHOTO, shadow=1, glare=0.8)},
        {"damage": replace(PHOTO, moire=1)},
        {"cell": 18, "damage": replace(PHOTO, noise=1)},
        {"cell": 260},
        {"aspect": 1.35},
        {"dashes": 5},
        {"second_frame": 0.2},
        {"thin_ink": (205, 205, 205)},
        {"heavy": 0.025, "thin": 0.025, "frame": 0.025, "thin_ink": (185, 185, 185)},
        {"digit_ink": (200, 30, 30)},
        {"tinting": "blocks", "tints": ((250, 190, 190), (190, 215, 250), (200, 235, 180))},
        {"on_screen": True, "notes": 0.9, "cell": 60},
    ],
    ids=str,
)
def test_hard_conditions(conditions):
    assert_reads(photo(SUGURU, **conditions), SUGURU)


@pytest.mark.parametrize("seed", [0, 2])
@pytest.mark.parametrize(("kind", "side", "cell"), [("killer", 9, 34), ("kenken", 6, 28)])
def test_tiny_targets(kind, side, cell, seed):
    puzzle = generate(kind, side, side, seed=seed)
    assert_reads(photo(puzzle, cell=cell), puzzle)


def test_frame_cropped_to_the_edge():
    assert_reads(page((SUDOKU, 0, 0), size=(9, 9)), SUDOKU)


def test_every_puzzle_of_a_page_in_reading_order():
    answer = Puzzle("sudoku", solve(SUDOKU).solution)
    placed = (SUDOKU, 1.5, 1), (SUGURU, 1, 12), (JIGSAW, 12, 1), (answer, 12, 10)
    for turns in (0, 1):
        readings = puzzlelens.read(np.rot90(page(*placed, size=(22, 20)), turns))
        assert [printed(each.puzzle) for each in readings] == [printed(each[0]) for each in placed]
        assert [each.role for each in readings] == ["puzzle"] * 3 + ["answer"]


def test_a_small_puzzle_on_a_large_page():
    assert_reads(page((SUGURU, 50, 9), size=(90, 64), cell=28), SUGURU)


def test_fine_and_coarse_grids_close_together_on_a_page():
    fine, wide = generate("sudoku", 16, 16, seed=3), generate("suguru", 8, 15, seed=1)
    sheet = page((wide, 1, 1), (wide, 9.8, 1), (SUDOKU, 20, 1), (JIGSAW, 20, 20), size=(42, 30))
    inset = page((fine, 1, 1), size=(18, 18), cell=19)
    sheet[1100 : 1100 + 342, 36 : 36 + 342] = inset
    found = [printed(each.puzzle) for each in puzzlelens.read(sheet)]
    assert found == [printed(each) for each in (wide, wide, SUDOKU, JIGSAW, fine)]


@pytest.mark.parametrize("kind", ["sudoku", "suguru"])
def test_puzzles_that_share_a_frame(kind):
    pair = [generate(kind, 9, 9, seed=seed) for seed in (4, 5)]
    readings = puzzlelens.read(page((pair[0], 1, 1), (pair[1], 1, 10), size=(11, 20)))
    assert [printed(each.puzzle) for each in readings] == [printed(each) for each in pair]


@pytest.mark.parametrize(("cell", "gap"), [(24, 6), (30, 4), (30, 7)])
def test_an_answer_grid_hard_by_its_puzzle(cell, gap):
    answer = Puzzle("sudoku", solve(generate("sudoku", 9, 9, seed=2)).solution)
    sheet = page((SUDOKU, 1, 1), size=(20, 11), cell=36)
    inset = page((answer, 0.1, 0.1), size=(9.2, 9.2), cell=cell)
    sheet[357 + gap :][: len(inset), 33 : 33 + len(inset)] = inset
    found = [(each.role, each.review, each.puzzle.givens) for each in puzzlelens.read(sheet)]
    assert found == [("puzzle", False, SUDOKU.givens), ("answer", False, answer.givens)]


@pytest.mark.parametrize("visible", [2.5, 3.05, 4.3, 6.1])
@pytest.mark.parametrize("kind", ["sudoku", "suguru"])
def test_a_cut_off_neighbour_is_not_a_puzzle(kind, visible):
    neighbour = generate(kind, 9, 9, seed=6)
    assert_reads(page((SUDOKU, 1, 1), (neighbour, 1, 11), size=(11, 11 + visible)), SUDOKU)


@pytest.mark.parametrize("puzzle", [SUDOKU, SUGURU], ids=["sudoku", "suguru"])
def test_a_grid_that_runs_off_the_picture_says_where(puzzle):
    with pytest.raises(PuzzleLensError, match="runs off the left edge"):
        puzzlelens.read(scan(puzzle, cell=40)[:, 108:])


@pytest.mark.parametrize("name", DECOYS)
def test_other_lattices_are_refused(name):
    rng = np.random.default_rng(1)
    setup = Setup(PLAIN, pose=Pose(10, 3), damage=PHOTO, clutter=1)
    pixels = render(decoy_content(name, rng), setup, FONTS, rng, decoy=name).pixels
    with pytest.raises(PuzzleLensError, match="no puzzle grid"):
        puzzlelens.read(pixels)


@pytest.mark.parametrize("shape", [(1, 1), (1, 5000), (3000, 2), (400, 300)])
def test_noise_is_refused(shape):
    with pytest.raises(PuzzleLensError, match="no puzzle grid"):
        puzzlelens.read(np.random.default_rng(0).integers(0, 256, shape, np.uint8))


def test_a_grid_past_the_limit_is_refused_by_name():
    half = content_of(generate("suguru", 6, 17, seed=1))
    blocks = np.hstack([half.blocks, half.blocks + 100])
    content = Content(blocks, *(np.hstack([signs] * 2) for signs in (half.givens, half.entries)))
    content.blocks[:, 17] = content.blocks[:, 16]
    pixels = render(content, Setup(PLAIN, 30), FONTS, np.random.default_rng(0)).pixels
    with pytest.raises(PuzzleLensError, match="past the limit of 30×30"):
        puzzlelens.read(pixels)


@pytest.mark.parametrize("puzzle", [SUDOKU, SUGURU, JIGSAW], ids=lambda puzzle: puzzle.kind)
def test_misprints_are_reported_as_printed(puzzle):
    givens = np.array(puzzle.givens)
    row, col = next(
        (row, col) for row, col in np.argwhere(givens[:, :-1]) if not givens[row, col + 1]
    )
    clashing = with_givens(puzzle, {(row, col + 1): givens[row, col]})
    sparse = with_givens(puzzle, {tuple(cell): 0 for cell in np.argwhere(givens)[::3]})
    for misprint, status in ((clashing, "none"), (sparse, "multiple")):
        reading = read_one(photo(misprint))
        assert printed(reading.puzzle) == printed(misprint)
        assert (reading.outcome.status, reading.repairs) == (status, ())


@pytest.mark.parametrize("seed", range(4))
def test_heavy_blur_is_never_silently_wrong(seed):
    pixels = photo(SUDOKU, seed=seed, damage=replace(PHOTO, blur=0.1 + 0.015 * seed))
    try:
        reading = read_one(pixels)
    except PuzzleLensError as refusal:
        assert refusal.code == "no-grid"
    else:
        assert reading.review or printed(reading.puzzle) == printed(SUDOKU)
        assert not reading.review or any("blurred" in advice for advice in reading.advice)


def test_size_and_kind_override():
    pixels = page((SUDOKU, 1, 1), (SUGURU, 1, 12), size=(11, 19))
    assert_reads(pixels, SUGURU, size=(7, 6))
    assert_reads(pixels, SUDOKU, kind="sudoku")
    assert read_one(scan(JIGSAW), kind="suguru").puzzle.kind == "suguru"


@pytest.mark.parametrize("name", ["suguru_newspaper.jpg", "sudoku_folded.jpg"])
def test_the_overlay_reads_back_as_the_solution(name):
    reading = read_one(FIXTURES / name)
    solved = puzzlelens.draw(FIXTURES / name, reading)
    again = read_one(solved).puzzle
    assert np.maximum(again.givens, again.entries or 0).tolist() == list(
        map(list, reading.outcome.solution)
    )
    before = cv2.imread(str(FIXTURES / name))[..., ::-1]
    outside = cv2.fillPoly(np.ones(before.shape[:2]), [np.int32(reading.mesh.outline)], 0) > 0
    assert (solved[outside] == before[outside]).all()


def test_a_sum_that_the_cheap_look_misses_is_still_read(monkeypatch):
    kakuro, run = generate("kakuro", 7, 7, seed=1), networks.run

    def missing_one(name, *inputs):
        output = run(name, *inputs)
        if name == "layers":
            output[0, channel("numbered"), *kakuro.runs[0].head] = -20
        return output

    monkeypatch.setattr(networks, "run", missing_one)
    assert_reads(scan(kakuro, cell=56), kakuro)
