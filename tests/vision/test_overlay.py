"""Marks are drawn on made-up pages, and judged by the pixels that changed."""

import tracemalloc
from dataclasses import replace
from itertools import product

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from puzzlelens import Outcome, Puzzle, Reading, generate
from puzzlelens.drawing.marks import (
    Caption,
    Curve,
    Digit,
    EdgeMark,
    Label,
    Note,
    Ring,
    SmallDigit,
    Strike,
    Veil,
    Wash,
    label_marks,
)
from puzzlelens.vision.grid.mesh import Mesh
from puzzlelens.vision.overlay.annotate import annotate
from puzzlelens.vision.picture.load import ArrayPicture

SIDE = 5
BLANK = Puzzle("jigsaw", [[0] * SIDE] * SIDE, [[row] * SIDE for row in range(SIDE)])
GIVENS = {(0, 0): "8", (0, 3): "5", (1, 1): "3", (3, 0): "6", (4, 4): "9"}
WHITE, BLACK = (245, 243, 238), (25, 25, 25)
NOTE = Note("Pointing", ("The 4 must be in B2 or B3, and A3 sees both, so A3 is not 4.",), "group")
EVERY_MARK = [
    Digit((2, 2), "8"),
    Digit((2, 3), "16"),
    Digit((1, 3), "4", "wrong", corner=True),
    Strike((1, 3), "wrong"),
    Ring((0, 0), "wrong"),
    Ring((1, 1), "doubt"),
    Wash(((3, 1), (3, 2), (4, 1)), "wrong"),
    EdgeMark((3, 3), (3, 4), "doubt"),
    Caption("No solution: A1 and B2 clash", "wrong"),
]


def page(cell=(60, 60), margin=60, paper=WHITE, ink=BLACK, digit=30, centre=(0.5, 0.5)):
    """A flat grid with givens in another typeface than ours, and its mesh."""
    width, height = cell
    image = Image.new("RGB", (SIDE * width + 2 * margin, SIDE * height + 2 * margin), paper)
    draw = ImageDraw.Draw(image)
    for row, col in product(range(SIDE), repeat=2):
        x, y = margin + col * width, margin + row * height
        draw.rectangle((x - 1, y - 1, x + width, y + height), outline=ink, width=2)
        if (row, col) in GIVENS:
            at = (x + centre[0] * width, y + centre[1] * height + digit / 2)
            draw.text(at, GIVENS[row, col], ink, ImageFont.load_default(digit / 0.71), "ms")
    rows, cols = np.mgrid[: SIDE + 1, : SIDE + 1]
    nodes = np.dstack([cols * width, rows * height]) + margin
    return np.array(image), Mesh(nodes.astype(np.float32))


def curled(pixels, mesh, depth=25):
    def sag(x):
        return depth * np.sin(np.pi * x / pixels.shape[1] * 1.5)

    y, x = np.indices(pixels.shape[:2], np.float32)
    source_y = (y - sag(x + 0.5)).astype(np.float32)
    bent = cv2.remap(pixels, x, source_y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    nodes = mesh.nodes.copy()
    nodes[..., 1] += sag(nodes[..., 0])
    return bent, Mesh(nodes)


def draw_marks(pixels, mesh, marks, givens, entries=(), neighbours=()):
    """Whether words were shortened or left out."""
    printed, written = np.zeros((2, SIDE, SIDE), int)
    for cell, text in givens.items():
        printed[cell] = int(text)
    for cell in entries:
        written[cell] = 1
    reading = Reading(replace(BLANK, givens=printed, entries=written), Outcome("none"), mesh=mesh)
    pixels[:], is_cramped = annotate(ArrayPicture(pixels), [(reading, marks)], neighbours)
    return is_cramped


def drawn(pixels, mesh, marks, givens=GIVENS):
    result = pixels.copy()
    draw_marks(result, mesh, marks, givens)
    return result


def change(pixels, mesh, marks, givens=GIVENS):
    return np.abs(drawn(pixels, mesh, marks, givens).astype(int) - pixels).max(axis=2)


def ink_box(difference):
    """x, y, width and height of what changed by at least half."""
    return cv2.boundingRect((difference > difference.max() / 2).astype(np.uint8))


def pieces(difference):
    return cv2.connectedComponents((difference > 60).astype(np.uint8))[0] - 1


def ink_colour(pixels, mesh, givens=GIVENS):
    after = drawn(pixels, mesh, [Digit((2, 2), "8")], givens).reshape(-1, 3).astype(int)
    return after[np.abs(after - pixels.reshape(-1, 3)).sum(axis=1).argmax()]


@pytest.mark.parametrize(
    ("digit", "centre"), [(22, (0.4, 0.4)), (30, (0.5, 0.56)), (42, (0.5, 0.5))]
)
def test_a_digit_has_the_size_and_place_of_the_print(digit, centre):
    x, y, width, height = ink_box(change(*page(digit=digit, centre=centre), [Digit((2, 2), "8")]))
    assert height == pytest.approx(digit, abs=2)
    assert (x + width / 2, y + height / 2) == pytest.approx(180 + 60 * np.array(centre), abs=1.5)


@pytest.mark.parametrize("cell", [(96, 60), (50, 80)])
@pytest.mark.parametrize("givens", [GIVENS, {}])
def test_oblong_cells_do_not_stretch_digits(cell, givens):
    *_, width, height = ink_box(change(*page(cell), [Digit((2, 2), "8")], givens))
    assert width / height == pytest.approx(0.66, abs=0.08)


def test_a_slanted_view_narrows_digits_as_it_does_the_print():
    pixels, mesh = page((100, 100), digit=50)
    narrow = cv2.resize(pixels, None, fx=0.6, fy=1, interpolation=cv2.INTER_AREA)
    mesh = Mesh(mesh.nodes * np.float32([0.6, 1]))
    *_, width, height = ink_box(change(narrow, mesh, [Digit((2, 2), "8")]))
    assert width / height == pytest.approx(0.66 * 0.6, abs=0.06)


def test_digits_follow_a_curl():
    pixels, mesh = curled(*page())
    for col in range(SIDE):
        x, y, width, height = ink_box(change(pixels, mesh, [Digit((2, col), "8")], {}))
        middle = mesh.locate(2.5, col + 0.5)[0, 0]
        assert (x + width / 2, y + height / 2) == pytest.approx(middle, abs=2)


def test_marks_turn_with_the_page():
    pixels, mesh = page()
    x, y = mesh.nodes.transpose(2, 0, 1)
    turned = drawn(np.rot90(pixels), Mesh(np.dstack([y, pixels.shape[1] - x])), EVERY_MARK)
    assert (
        np.abs(np.rot90(drawn(pixels, mesh, EVERY_MARK)).astype(int) - turned).max() < 60
    )  # ¼ px.


@pytest.mark.parametrize(
    "mark",
    [
        Digit((2, 2), "G"),
        Digit((2, 2), "16"),
        Digit((2, 2), "12", "wrong", corner=True),
        Strike((2, 2), "wrong"),
        Ring((2, 2), "doubt"),
        Wash(((2, 2),), "doubt"),
    ],
)
def test_nothing_changes_outside_the_marked_cell(mark):
    pixels, mesh = page(digit=44)
    pixels -= np.random.default_rng(0).integers(0, 20, pixels.shape, np.uint8)
    difference = change(pixels, mesh, [mark])
    assert difference.max() > 100
    difference[180:240, 180:240] = 0
    assert not difference.any()


def test_the_paper_around_a_digit_is_bit_identical():
    pixels, mesh = page()
    pixels -= np.random.default_rng(0).integers(0, 20, pixels.shape, np.uint8)
    difference = change(pixels, mesh, [Digit((2, 2), "7")])
    x, y, width, height = ink_box(difference)
    assert not difference[y + height - 8 : y + height, x + width - 4 : x + width].any()


def test_digits_are_blue_on_ordinary_print_and_anti_aliased():
    red, green, blue = ink_colour(*page())
    assert blue > 180 and red < 50 and green < 100
    assert len(np.unique(change(*page(), [Digit((2, 2), "8")]))) > 30


@pytest.mark.parametrize("style", [{"ink": (20, 50, 170)}, {"paper": (130, 180, 250)}])
def test_digits_are_not_blue_where_the_page_is(style):
    assert ink_colour(*page(**style)).argmax() != 2


@pytest.mark.parametrize(
    ("pens", "channels"),
    [
        ([(30, 50, 160)], "green"),
        ([(70, 70, 70)], "green"),
        ([(20, 120, 60)], "red blue"),
        ([(30, 50, 160), (20, 120, 60)], "red blue"),
    ],
)
def test_digits_differ_from_the_players_pens(pens, channels):
    pixels, mesh = page()
    for col, pen in enumerate(pens):
        cv2.line(pixels, (85 + 60 * col, 195), (95 + 60 * col, 225), pen, 2, cv2.LINE_AA)
    draw_marks(pixels, mesh, [Digit((2, 2), "8")], GIVENS, [(2, col) for col in range(len(pens))])
    cell = pixels[185:235, 185:235].reshape(-1, 3)
    ink = cell[cell.sum(axis=1).argmin()]
    assert " ".join(np.array(["red", "green", "blue"])[ink > 100]) == channels


@pytest.mark.parametrize("givens", [GIVENS, {}])
def test_digits_are_light_on_a_dark_theme(givens):
    assert ink_colour(*page(paper=(24, 24, 28), ink=(235, 235, 235)), givens).mean() > 160


def test_ink_darkens_in_a_shadow():
    pixels, mesh = page()
    shadowed = pixels.copy()
    shadowed[180:240] //= 2
    assert 0.5 < ink_colour(shadowed, mesh)[2] / ink_colour(pixels, mesh)[2] < 0.8


def test_ink_is_softer_on_a_blurred_photo_but_stays_strong():
    pixels, mesh = page((100, 100), digit=55)
    sharp, soft = (
        change(photo, mesh, [Digit((2, 2), "8")])
        for photo in (pixels, cv2.GaussianBlur(pixels, (0, 0), 3))
    )
    assert np.diff(soft).max() < 0.5 * np.diff(sharp).max()
    assert soft.max() > 0.9 * sharp.max()


@pytest.mark.parametrize(("tone", "pieces"), [("wrong", 1), ("doubt", 8)])
def test_rings_differ_in_more_than_colour(tone, pieces):
    inked = change(*page(), [Ring((2, 2), tone)]) > 100
    assert cv2.connectedComponents(inked.astype(np.uint8))[0] - 1 == pieces


def test_a_wash_is_even_across_cells_and_outlined_around_them():
    pixels, mesh = curled(*page())
    pixels[:] = 240
    difference = change(pixels, mesh, [Wash(frozenset(product((1, 2), (1, 2))), "wrong")], {})
    steps = np.linspace(1.2, 2.8, 200)
    x, y = mesh.locate(steps, steps).astype(int).T
    assert np.ptp(difference[y, x]) <= 1
    assert 20 < difference[y, x].mean() < difference.max() / 3


def test_an_edge_mark_lies_on_the_shared_edge():
    x, y, width, height = ink_box(change(*page(), [EdgeMark((2, 2), (1, 2), "doubt")]))
    assert (x + width / 2, y + height / 2) == pytest.approx((210, 180), abs=1)
    assert width > 3 * height


@pytest.mark.parametrize(("top", "bottom", "expected"), [(0, 420, (360, 420)), (0, 365, (0, 60))])
def test_a_caption_goes_where_there_is_room(top, bottom, expected):
    pixels, mesh = page()
    cropped = Mesh(mesh.nodes - np.float32([0, top]))
    _, y, _, height = ink_box(change(pixels[top:bottom], cropped, [Caption("Check B2", "doubt")]))
    assert expected[0] < top + y < top + y + height < expected[1]
    assert height > 30


def test_a_caption_clears_a_curled_frame():
    pixels, mesh = curled(*page(margin=100), depth=40)
    grid = cv2.fillPoly(np.zeros(pixels.shape[:2], np.uint8), [mesh.outline.astype(np.int32)], 1)
    difference = change(pixels, mesh, [Caption("No solution: A1 and B2 clash", "wrong")])
    assert difference.any()
    assert not difference[grid == 1].any()


def test_a_long_caption_shrinks_and_a_second_one_stacks():
    pixels, mesh = page(margin=120)
    first, second = Caption("Several solutions " * 3, "doubt"), Caption("Check B2", "wrong")
    alone = drawn(pixels, mesh, [first])
    x, y, width, height = ink_box(change(pixels, mesh, [first]))
    assert x >= 119 and x + width <= 421
    both = drawn(pixels, mesh, [first, second])
    assert np.array_equal(both[: y + height], alone[: y + height])
    assert not np.array_equal(both, alone)


def test_a_mesh_may_run_off_the_picture():
    pixels, mesh = page()
    cropped, mesh = pixels[130:340, 130:340], Mesh(mesh.nodes - 130)
    difference = change(cropped, mesh, [*EVERY_MARK, Digit((0, 1), "2"), Digit((4, 3), "7")])
    assert difference[-10:, 120:160].any()


def test_memory_goes_with_the_marks_and_not_the_picture():
    small, mesh = page()
    pixels = np.zeros((5000, 5000, 3), np.uint8)
    pixels[:420, :420] = small
    tracemalloc.start()
    draw_marks(pixels, mesh, EVERY_MARK, GIVENS)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.1 * pixels.nbytes  # The copy that is drawn on.


def test_a_link_follows_a_curl_and_is_dashed_when_weak():
    pixels, mesh = curled(*page())
    pixels[:] = 240
    strong, weak = (
        change(pixels, mesh, [Curve((0.5, 2.5), (2.5, 2.5), (4.5, 2.5), kind)], {})
        for kind in ("strong", "weak")
    )
    x, y = mesh.locate(2.5, np.linspace(0.6, 4.4, 30))[0].astype(int).T
    assert strong[y, x].min() > 60
    assert (pieces(strong), pieces(weak) > 10) == (1, True)


def test_a_struck_option_is_boxed_in_red_at_its_place():
    pixels, mesh = page((100, 100))
    after = drawn(pixels, mesh, [SmallDigit((2.25, 2.75), 0.3, "4", "wrong", "box")]).astype(int)
    redness = (after[..., 0] - after[..., 2]).clip(0)
    assert ink_box(redness) == pytest.approx((269, 319, 32, 32), abs=1)
    assert pieces(redness) == 2


def test_options_that_play_no_part_are_left_out_where_illegible():
    for side, shown in ((20, False), (60, True)):
        pixels, mesh = page((side, side), digit=side // 2)
        muted, involved = (SmallDigit((2.5, 2.5), 0.27, "4", t) for t in ("muted", "option"))
        assert change(pixels, mesh, [muted]).any() == shown
        assert change(pixels, mesh, [involved]).any()


def test_labels_change_sides_where_the_picture_is_cut():
    pixels, mesh = page()
    labels = [Label((-0.33, row + 0.5), str(row + 1)) for row in range(5)]
    assert ink_box(change(pixels, mesh, labels))[0] < 60
    assert ink_box(change(pixels[:, 55:], Mesh(mesh.nodes - np.float32([55, 0])), labels))[0] > 305


def test_a_note_spares_labels_that_changed_sides():
    pixels, mesh = page(margin=150)
    pixels, mesh = pixels[145:, 145:], Mesh(mesh.nodes - np.float32(145))
    labels = list(label_marks(generate("suguru", 5, 5)))
    alone = drawn(pixels, mesh, labels)
    inked = (alone != pixels).any(2)
    assert inked.any()
    assert np.array_equal(drawn(pixels, mesh, [*labels, NOTE])[inked], alone[inked])


def test_a_note_keeps_off_the_grid_and_its_neighbours():
    pixels, mesh = curled(*page(margin=150))
    grid = cv2.fillPoly(np.zeros(pixels.shape[:2], np.uint8), [mesh.outline.astype(np.int32)], 1)
    alone = change(pixels, mesh, [NOTE])
    assert not alone[grid == 1].any()
    assert ink_box(alone)[1] > 450
    after = pixels.copy()
    draw_marks(after, mesh, [NOTE], GIVENS, (), [Mesh(mesh.nodes + np.float32([0, 320]))])
    assert ink_box(np.abs(after.astype(int) - pixels).max(2))[1] < 150


@pytest.mark.parametrize("words", [NOTE, Caption("No solution: A1 and B2 clash", "wrong")])
@pytest.mark.parametrize("margin", [2, 28, 150])
def test_words_never_cover_a_cell(words, margin):
    pixels, mesh = page(margin=margin)
    after = pixels.copy()
    is_cramped = draw_marks(after, mesh, [words], GIVENS)
    changed = (after != pixels).any(axis=2)
    assert not changed[margin:-margin, margin:-margin].any()
    assert changed.any() == (margin > 2)
    assert is_cramped == (margin < (150 if words is NOTE else 28))


def test_on_a_mirrored_picture_digits_and_words_are_readable():
    pixels, mesh = page(margin=100)
    mirrored = Mesh(mesh.nodes * np.float32([-1, 1]) + np.float32([pixels.shape[1], 0]))
    marks = [Digit((2, 2), "7"), Caption("Check B2", "doubt")]
    plain, seen = change(pixels, mesh, marks), change(pixels[:, ::-1], mirrored, marks)
    assert np.abs(plain - seen).mean() < np.abs(plain[:, ::-1] - seen).mean() / 5


def test_notes_are_faded_under_a_digit_and_nowhere_else():
    pixels, mesh = page()
    noted = pixels.copy()
    for left in (186, 246):
        cv2.putText(noted, "45", (left, 208), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (40, 40, 40), 2)
    over_notes, over_paper = (drawn(each, mesh, [Digit((2, 2), "4")]) for each in (noted, pixels))
    assert np.abs(over_notes.astype(int) - over_paper)[188:232, 188:232].max() < 25
    assert np.array_equal(over_notes[:, 240:], noted[:, 240:])


def test_fading_notes_keeps_the_edge_of_a_shadow():
    pixels, mesh = page()
    pixels[:, 210:] = pixels[:, 210:] * 0.6
    noted = cv2.line(pixels.copy(), (192, 192), (192, 204), (40, 40, 40), 2)
    faded = drawn(noted, mesh, [Veil((2, 2))]).astype(int)
    assert np.abs(faded - pixels)[186:234, np.r_[186:206, 215:234]].max() < 20


def test_a_given_that_the_picture_lacks_is_drawn_like_print():
    pixels, mesh = page()
    after = drawn(pixels, mesh, [], GIVENS | {(2, 2): "4"})
    x, y, _, height = ink_box(np.abs(after.astype(int) - pixels).max(axis=2))
    assert (x // 60, y // 60, height) == (3, 3, pytest.approx(30, abs=2))
    assert after[190:230, 190:230].max(axis=2).min() < 50
