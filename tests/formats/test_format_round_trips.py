"""What each format writes, it reads back; and what it cannot hold, it refuses."""

import json
import random
import subprocess
import sys
from dataclasses import replace
from itertools import combinations, product
from math import dist
from urllib.parse import unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lzstring import LZString

from puzzlelens import cli
from puzzlelens.engine import KINDS, Cage, Puzzle, Run, box_blocks, box_shapes, generate, kind_named
from puzzlelens.engine.clues import white_lines
from puzzlelens.engine.geometry import every_cell, flatten, fold, side_neighbours
from puzzlelens.formats import WRITERS, UnfitError, parse_puzzles
from puzzlelens.jobs.convert import DRAWINGS

QUICK = settings(max_examples=40, derandomize=True, deadline=None, database=None)
SEEDS = st.integers(0, 2**32)
TITLES = st.none() | st.text('aZ9 #:,;|"<é数ש', min_size=1, max_size=12).map(
    lambda text: text.strip() or None
)
SUGURU = generate("suguru", 4, 5, 0)
JIGSAW = generate("jigsaw", 5, 5, 0)


def scatter(chance, rows, cols, most):
    """Digits with no regard to the rules: a format must hold a misprint too."""
    share = chance.choice([0.15, 0.3, 0.6, 1])
    cells = [chance.randint(1, most) * (chance.random() < share) for _ in range(rows * cols)]
    return fold(cells, cols)


def grown_blocks(chance, rows, cols, most=9):
    owners, sides = [None] * (rows * cols), side_neighbours(rows, cols)
    for first in range(rows * cols):
        edge, room = [first], chance.randint(1, most)
        while edge and room:
            cell = edge.pop(chance.randrange(len(edge)))
            if owners[cell] is None:
                owners[cell], room = first, room - 1
                edge += sides[cell]
    return fold(owners, cols)


@st.composite
def sudokus(draw, sizes=(4, 6, 8, 9, 12, 16)):
    size = draw(st.sampled_from(sizes))
    return Puzzle("sudoku", scatter(random.Random(draw(SEEDS)), size, size, size))


@st.composite
def sugurus(draw):
    chance, sides = random.Random(draw(SEEDS)), st.integers(2, 9) | st.sampled_from([16, 30])
    rows, cols = draw(sides), draw(sides)
    return Puzzle("suguru", scatter(chance, rows, cols, 9), grown_blocks(chance, rows, cols))


@st.composite
def dressed(draw):
    """Any kind, with all that a puzzle may carry."""
    tall = Puzzle("sudoku", generate("sudoku", 6, 6, 0).givens, box_blocks(6, 3, 2))
    puzzle = draw(sudokus() | sugurus() | st.sampled_from([JIGSAW, tall]))
    marks = scatter(random.Random(draw(SEEDS)), puzzle.rows, puzzle.cols, 4)
    entries = [
        [0 if digit else mark for digit, mark in zip(*rows, strict=True)]
        for rows in zip(puzzle.givens, marks, strict=True)
    ]
    return replace(
        puzzle,
        title=draw(TITLES),
        entries=draw(st.sampled_from([None, entries])),
        symbols=draw(st.sampled_from([None, "0123456789ABCDEF", "PUZLE#abcdefghij"])),
    )


def clued(kind, seed):
    """Any clues that a grid could print, whether or not they can be met."""
    chance = random.Random(seed)
    rows = chance.choice([side for side in kind.sides if side <= 9])
    cols = rows if kind.is_square else chance.randint(2, 9)
    givens, clues = scatter(chance, rows, cols, rows), {}
    blocks = {
        "drawn": grown_blocks(chance, rows, cols),
        "boxes": box_blocks(rows, *chance.choice(box_shapes(rows) or [(1, rows)])),
    }.get(kind.blocks)
    cells = list(every_cell(rows, cols))
    if "cages" in kind.clue_keys:
        owners = flatten(grown_blocks(chance, rows, cols, 4))
        clues["cages"] = [
            Cage(
                tuple(cell for cell, owner in zip(cells, owners, strict=True) if owner == first),
                chance.randint(1, 45),
                chance.choice(kind.operators.replace("=", "")),
            )
            for first in set(owners)
        ]
    if "less" in kind.clue_keys:
        pairs = [(a, b) for a, b in combinations(cells, 2) if dist(a, b) == 1]
        clues["less"] = [chance.sample(pair, 2) for pair in pairs if chance.random() < 0.3]
    if "runs" in kind.clue_keys:
        black = {cell for cell in cells[:-1] if 0 in cell or chance.random() < 0.3}
        clues["runs"] = [
            Run(direction, line, chance.choice([None] * (line[-1] != cells[-1]) + [3, 19, 20, 45]))
            for direction, line in white_lines(black, (rows, cols))
        ]
        clues["black"] = black
        givens = fold([givens[r][c] * ((r, c) not in black) for r, c in cells], cols)
    if clues and chance.random() < 0.6:
        givens = [[0] * cols] * rows
    return Puzzle(kind.name, givens, blocks, **clues)


def round_trip(name, puzzles):
    writer = WRITERS[name]
    text = writer.head + writer.between.join(map(writer.write, puzzles)) + writer.tail
    return list(parse_puzzles(text))


@pytest.mark.parametrize("name", ["json", "text"])
@given(puzzles=st.lists(dressed(), min_size=1, max_size=3))
@QUICK
def test_our_own_formats_keep_everything(name, puzzles):
    assert round_trip(name, puzzles) == puzzles


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("line", sudokus()),
        ("csv", sudokus()),
        ("sdk", sudokus([9])),
        ("ss", sudokus([9])),
        ("opensudoku", sudokus([9])),
        ("puzzlink", sudokus([4, 6, 9, 16]) | sugurus()),
        ("tatham", sudokus()),
    ],
)
@given(data=st.data())
@QUICK
def test_other_formats_keep_the_givens_and_blocks(name, kinds, data):
    puzzles = data.draw(st.lists(kinds, min_size=1, max_size=4))
    assert [replace(each, symbols=None) for each in round_trip(name, puzzles)] == puzzles


@pytest.mark.parametrize("kind", KINDS)
def test_a_format_keeps_every_clue_and_rule_or_refuses_the_puzzle(kind):
    for seed in range(12):
        puzzle = clued(kind_named(kind), seed)
        for name in WRITERS:
            try:
                (again,) = round_trip(name, [puzzle])
            except UnfitError:
                assert name not in ("json", "text", "sudokupad")
            else:
                assert again == puzzle, name


def test_our_text_keeps_entries_titles_and_mixed_kinds():
    puzzles = []
    for seed, kind in product(range(3), KINDS):
        puzzle = clued(kind_named(kind), seed)
        cells = every_cell(puzzle.rows, puzzle.cols)
        free = [not puzzle.givens[r][c] and (r, c) not in puzzle.black for r, c in cells]
        entries = fold([2 * (is_free and n % 3 > 0) for n, is_free in enumerate(free)], puzzle.cols)
        puzzles.append(replace(puzzle, entries=entries, title=f"No. {seed}"))
    assert round_trip("text", puzzles) == puzzles


def test_a_line_keeps_digits_that_count_from_zero():
    puzzle = replace(generate("sudoku", 16, 16, 0), symbols="0123456789ABCDEF")
    assert round_trip("line", [puzzle]) == [puzzle]
    no_zero = [[digit * (digit > 1) for digit in row] for row in puzzle.givens]
    puzzle = replace(puzzle, givens=no_zero)
    assert round_trip("line", [puzzle])[0].givens == puzzle.givens


@pytest.mark.parametrize(
    ("name", "puzzle", "cause"),
    [
        *((name, SUGURU, "Suguru") for name in ("line", "sdk", "ss", "opensudoku", "csv")),
        ("puzzlink", JIGSAW, "Jigsaw"),
        ("line", Puzzle("sudoku-x", [[0] * 9] * 9), "a Sudoku X"),
        ("tatham", Puzzle("windoku", [[0] * 9] * 9), "a Windoku"),
        ("puzzlink", Puzzle("sudoku", [[0] * 8] * 8), "8×8"),
        ("sdk", Puzzle("sudoku", [[0] * 4] * 4), "4×4"),
        ("line", Puzzle("sudoku", [[0] * 6] * 6, box_blocks(6, 3, 2)), "taller"),
        ("ss", Puzzle("sudoku", [[12] * 9] * 9), "the number 12"),
    ],
)
def test_a_format_refuses_what_it_cannot_hold(name, puzzle, cause):
    with pytest.raises(UnfitError, match=cause):
        WRITERS[name].write(puzzle)


def test_a_link_worked_out_by_hand():
    # Side by side the walls are 01 10, padded to 01100 (c); one above the other, 010 (8).
    puzzle = Puzzle("suguru", [[0, 0, 3], [1, 0, 0]], [[0, 0, 1], [0, 1, 1]])
    assert WRITERS["puzzlink"].write(puzzle) == "https://puzz.link/p?suguru/3/2/c8h31h\n"
    large = Puzzle("sudoku", fold([16, 10] + [0] * 254, 16))
    assert WRITERS["puzzlink"].write(large).endswith("/16/16/-10a" + "z" * 12 + "t\n")


@pytest.mark.parametrize("puzzle", [replace(SUGURU, title="数独 🙂"), JIGSAW])
def test_a_sudokupad_link_holds_the_puzzle(puzzle):
    site, packed = WRITERS["sudokupad"].write(puzzle).strip().split("/scl", 1)
    assert site == "https://sudokupad.app"
    assert not set(packed) & set("+/=")
    content = json.loads(LZString.decompressFromBase64(unquote(packed)))
    cells = content["cells"]
    assert tuple(tuple(cell.get("value", 0) for cell in row) for row in cells) == puzzle.givens
    regions = enumerate(content["regions"])
    owners = sorted((row, col, block) for block, region in regions for row, col in region)
    assert fold([block for *_, block in owners], puzzle.cols) == puzzle.blocks
    metadata = content["metadata"]
    assert metadata["title"] == (puzzle.title or "Jigsaw")
    assert {"norowcol" in metadata, "antiking" in metadata} == {puzzle.kind == "suguru"}


def test_the_command_offers_every_writer():
    assert list(cli.FORMAT.choices) == [*WRITERS, *DRAWINGS]


def test_the_formats_are_listed_without_loading_any():
    code = "import sys; from puzzlelens.formats import WRITERS; list(WRITERS); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [name for name in loaded if ".formats." in name] == ["puzzlelens.formats.registry"]


@pytest.mark.parametrize("lowest", [1, 2])
def test_our_text_shows_a_large_sudoku_in_its_printed_signs(lowest):
    """A person corrects it against the page. With no 0 in sight, the signs still count from it."""
    givens = [[d * (d >= lowest) for d in row] for row in generate("sudoku", 16, 16, 0).givens]
    puzzle = Puzzle("sudoku", givens, symbols="0123456789ABCDEF")
    rows = WRITERS["text"].write(puzzle).splitlines()[2:]
    assert rows == [" ".join(".0123456789ABCDEF"[digit] for digit in row) for row in givens]
    assert round_trip("text", [puzzle]) == [puzzle]
