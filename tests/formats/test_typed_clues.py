"""Cages, signs and sums as people type them from paper."""

import random
import re

import pytest

from puzzlelens.engine import Cage, Puzzle, Run
from puzzlelens.engine.errors import PuzzleLensError
from puzzlelens.formats import WRITERS, parse_puzzles

KENKEN_TEXT = """kenken
a3+ a   b3/
c6* d1- b
c   d   e2
"""
KENKEN = Puzzle(
    "kenken",
    [[0] * 3] * 3,
    cages=[
        Cage(((0, 0), (0, 1)), 3, "+"),
        Cage(((0, 2), (1, 2)), 3, "/"),
        Cage(((1, 0), (2, 0)), 6, "*"),
        Cage(((1, 1), (2, 1)), 1, "-"),
        Cage(((2, 2),), 2, "="),
    ],
)
KILLER_TEXT = """killer
1 . . .
. . . .
. . . .
. . . 1

a10 a   a   a
b10 b   b   b
c10 c   c   c
d10 d   d   d
"""
KILLER = Puzzle(
    "killer",
    [[1, 0, 0, 0], [0] * 4, [0] * 4, [0, 0, 0, 1]],
    cages=[Cage(tuple((row, col) for col in range(4)), 10) for row in range(4)],
)
FUTOSHIKI_TEXT = """futoshiki
. < .   .   3
-   -   v   -
.   . > .   .

.   .   .   .
^   -   -   -
.   2   .   .
"""
FUTOSHIKI = Puzzle(
    "futoshiki",
    [[0, 0, 0, 3], [0] * 4, [0] * 4, [0, 2, 0, 0]],
    less=[((0, 0), (0, 1)), ((1, 2), (0, 2)), ((1, 2), (1, 1)), ((2, 0), (3, 0))],
)
KAKURO_TEXT = r"""kakuro
  x  4\ 11\   x
 \3   .   .   x
\12   .   9   x
"""
KAKURO = Puzzle(
    "kakuro",
    [[0] * 4, [0] * 4, [0, 0, 9, 0]],
    runs=[
        Run("down", ((1, 1), (2, 1)), 4),
        Run("down", ((1, 2), (2, 2)), 11),
        Run("across", ((1, 1), (1, 2)), 3),
        Run("across", ((2, 1), (2, 2)), 12),
    ],
)
FILES = {KENKEN_TEXT: KENKEN, KILLER_TEXT: KILLER, FUTOSHIKI_TEXT: FUTOSHIKI, KAKURO_TEXT: KAKURO}
EACH = pytest.mark.parametrize("text", FILES, ids=lambda text: text.split()[0])
TYPINGS = {
    "capitals": str.upper,
    "single spaces": lambda text: re.sub(" +", " ", text),
    "tabs": lambda text: re.sub(" +", "\t", text),
    "commas": lambda text: re.sub(r"(?<=\S) +", ",", text),
    "bars": lambda text: re.sub(" +", " | ", text),
    "crlf": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "blank rows": lambda text: text.replace("\n", "\n\n"),
    "comments": lambda text: text.replace("\n", "  # as printed\n# checked\n"),
    "a title above": lambda text: "Weekend puzzle, no. 12\n2024-01-31\n" + text,
    "a title inside": lambda text: text.replace("\n", "\nEasy, from page 12\n\n", 1),
    "words below": lambda text: text + "\nFrom the evening paper\n",
    "rules": lambda text: text.replace("\n", "\n+---+---+\n"),
    "zeros": lambda text: text.replace(".", "0"),
}


def read(text):
    return list(parse_puzzles(text))


@EACH
def test_what_is_written_is_what_a_person_would_type(text):
    assert WRITERS["text"].write(FILES[text]) == text
    assert read(text) == [FILES[text]]


@EACH
@pytest.mark.parametrize("typing", TYPINGS)
def test_any_way_of_typing_reads_the_same(text, typing):
    assert read(TYPINGS[typing](text)) == [FILES[text]]


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        *((KENKEN_TEXT, "*", sign) for sign in ("x", "X", "×", " *", " ×", "·")),
        *((KENKEN_TEXT, "/", sign) for sign in "÷:"),
        *((KENKEN_TEXT, "-", sign) for sign in "−–"),
        *((KENKEN_TEXT, "a3+ a", cells) for cells in ("a a3+", "A3+ a", "a=3+ a", "a3+ a3+")),
        (KENKEN_TEXT, " ", ""),
        (KENKEN_TEXT, "e2", "a2"),
        (KENKEN_TEXT, "kenken", "Calcudoku"),
        (KILLER_TEXT, "killer", "Killer Sudoku"),
        (KILLER_TEXT, "\n\n", "\ncages:\n"),
        (KILLER_TEXT, "10", "10+"),
        (KILLER_TEXT, ".", "x"),
        (FUTOSHIKI_TEXT, "-", " "),
        (FUTOSHIKI_TEXT, "-", "."),
        (FUTOSHIKI_TEXT, " ", ""),
        (FUTOSHIKI_TEXT, "^", "∧"),
        (FUTOSHIKI_TEXT, "\n\n", "\n- - - -\n"),
        *((KAKURO_TEXT, "x", black) for black in ("#", "*", "\\", "■", "0\\0")),
        (KAKURO_TEXT, "\\", "/"),
        (KAKURO_TEXT, "\\3", "0\\3"),
        (KAKURO_TEXT, "4\\", "4\\-"),
        (KAKURO_TEXT, ".   .", ".."),
        (KAKURO_TEXT, "x  4\\ 11\\   x", "# 4\\ 11\\ # # 2 sums"),
    ],
)
def test_other_signs_for_the_same_clue(text, old, new):
    assert old in text
    assert read(text.replace(old, new)) == [FILES[text]]


def test_a_clue_that_is_not_printed_is_left_out():
    assert read(KENKEN_TEXT.replace("3+", "3"))[0].cages[0].op == "?"
    assert read(KAKURO_TEXT.replace("\\3", "x"))[0].runs[0].target is None


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (KENKEN_TEXT, "d1-", "d", "line 3: the cage `d` at r2c2 has no target"),
        (KENKEN_TEXT, "e2", "d2", "line 4: the cage `d` at r2c2 has a second target at r3c3"),
        (KENKEN_TEXT, "c   d", "c", "line 4: this row has 2 cells, not 3"),
        (KENKEN_TEXT, "c6*", "6*c", "line 3: '6' in cell 1 is no cage's letter"),
        (KENKEN_TEXT, "kenken\n", "", "line 1: cages need the heading `killer` or `kenken`"),
        (KENKEN_TEXT, "e2\n", "e2\n\n" + KENKEN_TEXT[7:], "line 2: .* 6 rows, not 3"),
        (KILLER_TEXT, "b10", "b10*", r"line 8: the cage `b` at r2c1 cannot have the operator \*"),
        (KILLER_TEXT, "c10 c   c   c\n", "", "line 7: .* 3 rows, not 4"),
        (KILLER_TEXT, "killer", "sudoku", "line 7: cages need the heading"),
        (KILLER_TEXT, "d   d   d\n", "d d d\n1 . . .\n", "line 11: givens go above the cages"),
        (FUTOSHIKI_TEXT, "-   -   v   -", "  v", "line 3: the sign v is not in line"),
        (FUTOSHIKI_TEXT, "-   -   v", "-   -   >", "line 3: a sign between rows is"),
        (FUTOSHIKI_TEXT, "3\n", "3 >\n", "line 2: the sign > has no cell on one side"),
        (FUTOSHIKI_TEXT, "2   .   .\n", "2   .   .\nv\n", "line 9: these signs have no row"),
        (FUTOSHIKI_TEXT, ". > .   .", ". > .", "line 4: this row has 3 cells, not 4"),
        (FUTOSHIKI_TEXT, "futoshiki\n", "", "line 1: signs need the heading `futoshiki`"),
        (KAKURO_TEXT, "\\3", "3\\", "line 3: no white cell follows the 3 down at r2c1"),
        (KAKURO_TEXT, "x  4\\ 11\\", "# 4\\ ll\\", "line 2: 'l' in cell 3 is no digit"),
        (FUTOSHIKI_TEXT, "3\n", "3\n" + "v\n" * 200, "line .*: the grid is past 30 rows"),
        (KAKURO_TEXT, "9", "g", "line 4: 'g' in cell 3 is no digit"),
        (KAKURO_TEXT, ".   .", ".", "line 3: this row has 3 cells, not 4"),
        (KAKURO_TEXT, "kakuro\n", "", "line 1: sums need the heading `kakuro`"),
        (KAKURO_TEXT, "9   x\n", "9 x\n\n" + KAKURO_TEXT[7:], "line 6: another puzzle needs"),
    ],
)
def test_a_fault_names_its_line_and_place(text, old, new, message):
    with pytest.raises(PuzzleLensError, match=f"^{message}"):
        read(text.replace(old, new))


@EACH
def test_any_damage_is_read_or_refused_in_one_line(text):
    chance = random.Random(text)
    for _ in range(400):
        start = chance.randrange(len(text))
        noise = "".join(chance.choices('019.-axZ,"|#<>^v\\*\n \t²…', k=chance.randint(0, 3)))
        try:
            assert read(text[:start] + noise + text[start + chance.choice([0, 1, 9]) :])
        except PuzzleLensError as error:
            assert "\n" not in str(error)
