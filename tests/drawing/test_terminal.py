import codecs
import re
from dataclasses import replace

import pytest

from puzzlelens.drawing.terminal import grid_text, plain_signs
from puzzlelens.engine import Cage, Puzzle, Run, generate, solve
from puzzlelens.engine.kinds import KINDS

SUGURU = Puzzle("suguru", [[1, 0, 0], [0, 0, 4], [0, 2, 0]], [[0, 0, 1], [0, 1, 1], [2, 2, 1]])


def test_a_suguru_shows_its_block_borders():
    assert grid_text(SUGURU).splitlines() == [
        "    A   B   C",
        "  ┌───────┬───┐",
        "1 │ 1   · │ · │",
        "  │   ┌───┘   │",
        "2 │ · │ ·   4 │",
        "  ├───┴───┐   │",
        "3 │ ·   2 │ · │",
        "  └───────┴───┘",
    ]


def test_a_sudoku_is_compact_and_shows_other_digits_through_its_symbols():
    puzzle = Puzzle("sudoku", [[0] * 4] * 4, symbols="WXYZ")
    digits = ((1, 2, 3, 4), (3, 4, 1, 2), (2, 1, 4, 3), (4, 3, 2, 0))
    assert grid_text(puzzle, digits).splitlines() == [
        "    1  2   3  4",
        "  ┌──────┬──────┐",
        "1 │ W  X │ Y  Z │",
        "2 │ Y  Z │ W  X │",
        "  ├──────┼──────┤",
        "3 │ X  W │ Z  Y │",
        "4 │ Z  Y │ X  · │",
        "  └──────┴──────┘",
    ]


def test_two_digit_numbers_line_up_under_their_labels():
    puzzle = generate("sudoku", 12, 12, 0)
    header, *body = grid_text(puzzle, solve(puzzle).solution).splitlines()
    assert len(set(map(len, body))) == 1
    ends = [label.end() for label in re.finditer(r"\d+", header)]
    assert [digit.end() for digit in re.finditer(r"\d+", body[-2])][1:] == ends


def test_column_labels_match_cell_names_past_z():
    puzzle = generate("suguru", 2, 30, 0)
    labels = grid_text(puzzle).splitlines()[0].split()
    assert [f"{label}1" for label in labels] == [puzzle.cell_name((0, c)) for c in range(30)]


def test_style_wraps_cells_without_moving_them():
    styled = grid_text(SUGURU, style=lambda cell, text: f"<{cell[0]}{cell[1]}:{text}>")
    assert "<12:4>" in styled
    assert "<01:·>" in styled
    assert re.sub(r"<\d\d:(.)>", r"\1", styled) == grid_text(SUGURU)


def test_wide_signs_count_as_two_columns():
    text = grid_text(replace(SUGURU, symbols="一二三四"))
    _, *body = re.sub("[一二三四]", "##", text).splitlines()
    assert len(set(map(len, body))) == 1


def test_a_cage_shows_its_target_and_a_box_within_it_is_dotted():
    rows = [Cage(tuple((row, col) for col in range(4)), 10) for row in range(4)]
    lines = grid_text(Puzzle("killer", [[0] * 4] * 4, cages=rows)).splitlines()
    assert lines[1:5] == [
        "  ┌━━━━━━━━━━━━━┐",
        "  ┃10    ┊      ┃",
        "1 ┃ ·  · ┊ ·  · ┃",
        "  ├─────────────┤",
    ]


def test_signs_point_at_the_smaller_cell():
    less = [[(0, 0), (0, 1)], [(0, 2), (0, 1)], [(0, 0), (1, 0)], [(1, 3), (0, 3)]]
    lines = grid_text(Puzzle("futoshiki", [[0] * 4] * 4, less=less)).splitlines()
    assert lines[2:4] == ["1 │ · < · > ·   · │", "  │ ^           v │"]


def test_a_black_cell_shows_its_sum_down_and_then_across():
    runs = [Run("across", ((1, 1),), 3), Run("down", ((1, 1),), 12)]
    lines = grid_text(Puzzle("kakuro", [[0] * 2] * 2, runs=runs)).splitlines()
    assert lines[2:4] == [r"1 │░░░░░ 12\░░│", r"2 │░░\3░   ·  │"]


def test_tinted_cells_are_in_brackets():
    assert "1 │(·) ·  · │ ·  · (·)│" in grid_text(Puzzle("sudoku-x", [[0] * 6] * 6))


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_lines_up_in_ascii(kind):
    codecs.register_error("plain", plain_signs)
    side = 9 if kind == "windoku" else 6
    text = grid_text(generate(kind, side, side, 1)).encode("ascii", "plain").decode()
    assert "?" not in text
    assert len(set(map(len, text.splitlines()[1:]))) == 1
