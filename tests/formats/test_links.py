"""Other programs' links and game ids: read whole, or refused by name."""

import json
import random
from dataclasses import replace
from urllib.parse import quote, unquote

import pytest
from lzstring import LZString

from puzzlelens.engine import Cage, Puzzle, Run, generate
from puzzlelens.engine.errors import LimitError, PuzzleLensError
from puzzlelens.formats import WRITERS, UnfitError, is_pasted_puzzle, parse_puzzles

TATHAM = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/"
EMPTY = [[0] * 4] * 4
ROWS = [tuple((row, col) for col in range(4)) for row in range(4)]
KILLER = Puzzle("killer", EMPTY, cages=[Cage(cells, 10) for cells in ROWS])
KAKURO = Puzzle(
    "kakuro",
    [[0] * 4] * 3,
    runs=[
        Run("down", ((1, 1), (2, 1)), 4),
        Run("down", ((1, 2), (2, 2)), 11),
        Run("across", ((1, 1), (1, 2)), 3),
        Run("across", ((2, 1), (2, 2), (2, 3)), 21),
    ],
)
(KENKEN,) = parse_puzzles("kenken\na3+ a b3/\nc6* d1- b\nc d e2")
FUTOSHIKI = Puzzle(
    "futoshiki", [[0, 0, 3, 0], *EMPTY[1:]], less=[((0, 0), (0, 1)), ((1, 1), (0, 1))]
)
SUDOKU, DIAGONAL, WINDOKU = (generate(kind, 9, 9, 0) for kind in ("sudoku", "sudoku-x", "windoku"))

# Worked out by hand.
IDS = {
    "3:a_5ab_,a3d3m6s1a2": ("keen", KENKEN),
    "4:0,0DL,3,0," + "0," * 12: ("unequal", FUTOSHIKI),
    "2x2:a1_2l4": ("solo", Puzzle("sudoku", [[0, 1, 2, 0], *EMPTY[2:], [0, 0, 0, 4]])),
    "2x3x:zi6": ("solo", Puzzle("sudoku-x", [[0] * 6] * 5 + [[0] * 5 + [6]])),
    "2x2k:p,l____________,10c10c10c10c": ("solo", KILLER),
    "4j:p,l____________": ("solo", Puzzle("jigsaw", EMPTY, [[row] * 4 for row in range(4)])),
}


def read(text):
    return list(parse_puzzles(text))


def packed(content, start="fpuzzles"):
    return f"https://sudokupad.app/{start}{LZString.compressToBase64(json.dumps(content))}"


def unpacked(puzzle):
    link = WRITERS["sudokupad"].write(puzzle).strip()
    return json.loads(LZString.decompressFromBase64(unquote(link.split("/scl")[1])))


def fpuzzle(puzzle, **keys):
    grid = [[{"value": n, "given": True} if n else {} for n in row] for row in puzzle.givens]
    return {"size": puzzle.rows, "grid": grid, "author": "A. Setter", "antiknight": False, **keys}


def named(cells, **keys):
    return {"cells": [f"R{row + 1}C{col + 1}" for row, col in cells], **keys}


WINDOWS = [
    named((top + down, left + right) for down in range(3) for right in range(3))
    for top in (1, 5)
    for left in (1, 5)
]
DIAGONALS = {"diagonal+": True, "diagonal-": True}
CAGES = [named(cells, value="10") for cells in ROWS]


@pytest.mark.parametrize("game_id", IDS)
def test_tathams_ids_each_way(game_id):
    game, puzzle = IDS[game_id]
    assert WRITERS["tatham"].write(puzzle) == game_id + "\n"
    for text in game_id, f"{TATHAM}{game}.html#{quote(game_id)}":
        assert read(text) == [puzzle]
        assert is_pasted_puzzle(text)


def test_solos_other_parameters_change_nothing():
    assert read("2x2r2dk:a1_2l4\n2x2adu:a1_2l4") == read("2x2:a1_2l4") * 2


def test_links_and_ids_may_share_a_file():
    texts = [WRITERS[name].write(SUDOKU) for name in ("puzzlink", "sudokupad", "tatham")]
    assert read("Monday\n" + "Next\n".join(texts)) == [SUDOKU] * 3


def test_a_kakuro_link_worked_out_by_hand():
    # Two white cells, a black one, three white; then the sums on top, and those on the left.
    link = "https://puzz.link/p?kakuro/3/2/l.m4b3B"
    assert WRITERS["puzzlink"].write(KAKURO) == link + "\n"
    assert read(f"Try {link}.") == read(link.split("?")[1]) == [KAKURO]
    assert is_pasted_puzzle(link.split("?")[1])


@pytest.mark.parametrize(
    ("name", "puzzle", "cause"),
    [
        ("tatham", replace(KENKEN, givens=[[1, 0, 0]] * 3), "givens"),
        ("tatham", replace(KENKEN, cages=[c._replace(op="?") for c in KENKEN.cages]), "operator"),
        ("tatham", replace(KILLER, cages=[Cage((c,), 1) for row in ROWS for c in row]), "1 cell"),
        ("puzzlink", replace(KAKURO, givens=[[0] * 4, [0, 1, 0, 0], [0] * 4]), "givens"),
        ("puzzlink", replace(KAKURO, runs=[r._replace(target=46) for r in KAKURO.runs]), "46"),
    ],
)
def test_a_clue_that_a_format_lacks_refuses_the_puzzle(name, puzzle, cause):
    with pytest.raises(UnfitError, match=cause):
        WRITERS[name].write(puzzle)


@pytest.mark.parametrize(
    ("content", "puzzle"),
    [
        (fpuzzle(SUDOKU, title="Monday"), replace(SUDOKU, title="Monday")),
        (fpuzzle(SUDOKU, ruleset="Fill the grid, and enjoy!"), SUDOKU),
        (fpuzzle(DIAGONAL, **DIAGONALS), DIAGONAL),
        (fpuzzle(WINDOKU, extraregion=WINDOWS), WINDOKU),
        (fpuzzle(KILLER, killercage=CAGES, ruleset="Normal sudoku rules apply."), KILLER),
    ],
)
def test_f_puzzles_links(content, puzzle):
    link = packed(content)
    other_site = link.replace("sudokupad.app/fpuzzles", "www.f-puzzles.com/?load=")
    assert read(link) == read(other_site) == [puzzle]


def test_f_puzzles_regions_make_a_jigsaw():
    jigsaw = generate("jigsaw", 6, 6, 0)
    content = fpuzzle(jigsaw)
    for row, blocks in zip(content["grid"], jigsaw.blocks, strict=True):
        for cell, block in zip(row, blocks, strict=True):
            cell["region"] = block
    assert read(packed(content)) == [jigsaw]


def test_sudokupad_shows_each_sort_of_clue():
    assert [cage["value"] for cage in unpacked(KENKEN)["cages"]] == ["3+", "3÷", "6×", "1−", "2"]
    assert not any(cage["unique"] for cage in unpacked(KENKEN)["cages"])
    assert all(cage["unique"] for cage in unpacked(KILLER)["cages"])
    signs = [(sign["center"], sign["text"]) for sign in unpacked(FUTOSHIKI)["overlays"]]
    assert signs == [([0.5, 1], "<"), ([1, 1.5], "\N{LOGICAL OR}")]
    lines = [line["wayPoints"] for line in unpacked(DIAGONAL)["lines"]]
    assert lines == [[[0, 0], [9, 9]], [[0, 9], [9, 0]]]
    assert len(unpacked(WINDOKU)["underlays"]) == 36
    assert len(unpacked(KAKURO)["underlays"]) == len(KAKURO.black)
    assert unpacked(KAKURO)["metadata"]["norowcol"]


def test_another_programs_plain_sudokupad_link():
    assert read(packed(unpacked(KILLER) | {"id": "a", "metadata": {}}, "scl")) == [KILLER]


LINE = {"wayPoints": [[0.5, 0.5], [1.5, 0.5]]}
TINTED = fpuzzle(SUDOKU)
TINTED["grid"][1][2]["c"] = "#A8A8A8"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (packed(fpuzzle(SUDOKU, antiknight=True)), "'antiknight'"),
        (packed(fpuzzle(SUDOKU, thermometer=[{"lines": [["R1C1", "R1C2"]]}])), "'thermometer'"),
        (packed(fpuzzle(SUDOKU, **{"diagonal+": True})), "one diagonal"),
        (packed(fpuzzle(SUDOKU, extraregion=WINDOWS[:3])), "extra regions"),
        (packed(fpuzzle(SUDOKU, extraregion=WINDOWS, **DIAGONALS)), "diagonals"),
        (packed(fpuzzle(KILLER, killercage=CAGES[:3])), "cages that leave cells out"),
        (packed(fpuzzle(KILLER, killercage=[named(ROWS[0][:2])])), "without a sum at r1c1"),
        (packed(fpuzzle(SUDOKU, ruleset="Cells a knight's move apart differ.")), "'knight'"),
        (packed(fpuzzle(KILLER, ruleset="Corners are even.")), "rules, 'Corners are even.'"),
        (packed(TINTED), "shading at r2c3"),
        (packed(unpacked(SUDOKU) | {"lines": [LINE]}, "scl"), "'lines'"),
        (packed(unpacked(DIAGONAL) | {"lines": [LINE] * 3}, "scl"), "'lines'"),
        (packed(unpacked(WINDOKU) | {"id": "a"}, "scl"), "'underlays'"),
        (packed([1, 2, 3, 4, 5, 6, 7, 8, 9]), "damaged"),
        (WRITERS["sudokupad"].write(KILLER)[:200], "cut short|damaged"),
        ("https://sudokupad.app/abc123", "nothing is downloaded"),
        ("4a:0RD,0L," + "0," * 14, "Adjacent"),
        ("4:0U," + "0," * 15, "a sign at r1c1 points out"),
        ("4:" + "0," * 15, "15 cells, not 16"),
        ("6jx:zj,abc", "diagonals and jigsaw blocks"),
        ("2x2:a1_2l", "cut short"),
        ("3:a_5ab_,a3d3m6s1", "4 targets for 5 cages"),
        ("3:a_5ab,a3d3m6s1a2", "walls are cut short"),
        (f"{TATHAM}towers.html#4:1/2", "'towers'"),
        (f"{TATHAM}keen.html#6dn%23123", "random seed"),
        ("https://puzz.link/p?kakuro/3/2/l.m4b3", "cut short"),
        ("https://puzz.link/p?kakuro/3/2/l05m4b3B", "no white cell follows the 5 across at r2c4"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_link_that_cannot_be_read_whole_is_refused(text, message):
    with pytest.raises(PuzzleLensError, match=f"^line 1: .*({message})"):
        read(text)


def test_a_small_link_cannot_unpack_to_a_huge_text():
    # After a first "a", each code names the phrase that it is about to define.
    bits = "00" + f"{ord('a'):08b}"[::-1] + "".join(f"{code:b}"[::-1] for code in range(4, 9000))
    signs = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
    link = "".join(signs[int(bits[at : at + 6], 2)] for at in range(0, len(bits) - 6, 6))
    with pytest.raises(LimitError, match="unpacks past the limit"):
        read(f"https://sudokupad.app/scl{link}")


@pytest.mark.parametrize("text", [*IDS, WRITERS["puzzlink"].write(KAKURO)])
def test_any_damage_is_read_or_refused_in_one_line(text):
    chance = random.Random(text)
    for _ in range(200):
        start = chance.randrange(len(text))
        noise = "".join(chance.choices("0019_,.:-adjkxzU²é", k=chance.randint(0, 3)))
        try:
            assert read(text[:start] + noise + text[start + chance.choice([0, 1, 5]) :])
        except PuzzleLensError as error:
            assert "\n" not in str(error)
