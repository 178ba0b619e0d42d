"""Files as people type them and as other programs save them, sound and damaged."""

import json
import random
import re
from itertools import count, islice

import pytest

from puzzlelens.drawing.terminal import grid_text
from puzzlelens.engine import Puzzle, generate, solve
from puzzlelens.engine.errors import PuzzleLensError
from puzzlelens.formats import WRITERS, parse_puzzles

# With a row and a last column that have no givens, as spreadsheets find hardest.
GIVENS = generate("sudoku", 9, 9, 0).givens
SUDOKU = Puzzle(
    "sudoku",
    [[*row[:8], 0] if any(row) else row for row in GIVENS[:4]]
    + [[0] * 9]
    + [[*row[:8], 0] for row in GIVENS[5:]],
)
SUGURU = generate("suguru", 5, 6, 0)


def rows_of(grid, between="", empty="."):
    return "".join(between.join(str(cell or empty) for cell in row) + "\n" for row in grid)


def written(name, *puzzles):
    writer = WRITERS[name]
    return writer.head + writer.between.join(map(writer.write, puzzles)) + writer.tail


def read(text):
    return list(parse_puzzles(text))


def changed(text, line, change):
    lines = text.split("\n")
    lines[line - 1] = change(lines[line - 1])
    return "\n".join(each for each in lines if each is not None)


AREAS = rows_of([[block + 1 for block in row] for row in SUGURU.blocks], " ")
JANKO = (
    "begin\npuzzle suguru\nauthor A. Setter\nrows 5\ncols 6\n"
    f"problem\n{rows_of(SUGURU.givens, ' ', '-')}areas\n{AREAS}"
    f"solution\n{rows_of(solve(SUGURU).solution, ' ')}moves\nZ2;ce,1;\nend\n"
)
SDK, SS, TEXT = written("sdk", SUDOKU), written("ss", SUDOKU), written("text", SUGURU)
CSV, LINK = rows_of(SUDOKU.givens, ",", ""), written("puzzlink", SUGURU)
XML = written("opensudoku", SUDOKU)
FILES = {
    **{name: (written(name, SUDOKU), SUDOKU) for name in WRITERS},
    "csv with empty cells": (CSV, SUDOKU),
    "text of a suguru": (TEXT, SUGURU),
    "link to a suguru": (LINK, SUGURU),
    "janko": (JANKO, SUGURU),
}
SAVINGS = {
    "crlf and a byte-order mark": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "a title": lambda text: "Weekend puzzle, no. 12\n" + text,
    "a date": lambda text: "2024-01-31\n\n" + text,
    "an underlined title": lambda text: "Difficult\n---------\n" + text,
    "blank rows": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "spaces": lambda text: "  " + text.replace("\n", " \n  "),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", FILES)
def test_a_file_saved_another_way_reads_the_same(name, saving):
    text, puzzle = FILES[name]
    assert read(SAVINGS[saving](text)) == [puzzle]


@pytest.mark.parametrize("empty", ".0_-")
@pytest.mark.parametrize("between", ["", " ", "\t", ",", "; "])
def test_any_sign_for_an_empty_cell(empty, between):
    rows = rows_of(SUDOKU.givens, between, empty)
    assert read(rows) == [SUDOKU]
    assert read(between.join(rows.splitlines())) == [SUDOKU]
    for text, puzzle in ((SS, SUDOKU), (TEXT, SUGURU)):
        assert read(text.replace(".", empty)) == [puzzle]


@pytest.mark.parametrize(
    "text",
    [
        "[Puzzle]\n" + SDK,
        "#AA. Setter\n#B03-08-2006\n#Uhttp://example.org/p?id=3\n" + SDK,
        "Grid 01\n" + SDK.replace(".", "0"),
        SDK.replace("...", "…"),
        SDK.replace(".", "X"),
        "*-----------*\n" + SS.replace("-" * 11, "|---+---+---|") + "*-----------*\nVersion 4.2",
        SS.replace("-" * 11, "---|---|---").replace("|", " | "),
        CSV.replace(",", ";"),
        CSV.replace(",", "\t"),
        "sep=;\nMy puzzle;;;;;;;;\n;;;;;;;;\n" + CSV.replace(",", ";") + ";;;;;;;;\n",
        "A,B,C,D,E,F,G,H,I\n" + CSV,
        "0,1,2,3,4,5,6,7,8\n" + re.sub(r"\d", r"\g<0>.0", CSV),
        re.sub(r"[^,\n]+", r'"\g<0>"', CSV),
        CSV.replace("\n", ",\n"),
        f'quizzes,solutions\n"{SDK.replace(chr(10), "")}",{"1" * 81}\n',
        XML.replace('"', "'"),
    ],
)
def test_other_programs_ways_with_a_sudoku(text):
    assert read(text) == [SUDOKU]


@pytest.mark.parametrize(
    "text",
    [
        TEXT.removeprefix("suguru\n"),
        TEXT.replace(" ", "").replace("\n\n", "\n"),
        TEXT.upper(),
        written("json", SUGURU).replace('"suguru"', '" Suguru"'),
        TEXT.replace("\n\n", "  # checked\n\nblocks:\n") + "\nFrom the evening paper\n",
        f"suguru\n{rows_of(SUGURU.givens)}blocks\n{AREAS}",
        re.sub(r"(?m)^[a-z]+$", r"[\g<0>]", JANKO).replace("[begin]", "begin\n[setup]"),
        LINK.replace("https://puzz.link/p", "http://pzv.jp/p.html").strip() + "/",
        LINK.replace("suguru", "suguru_edit"),
        f"Try this one ({LINK.strip()}), it is good.",
        LINK.split("?")[1],
    ],
)
def test_other_ways_with_a_suguru(text):
    assert read(text) == [SUGURU]


@pytest.mark.parametrize(
    ("header", "puzzle"),
    [
        ("puzzle hakyuu", generate("ripple", 6, 6, 0)),
        ("puzzle sudoku\noptions diagonals", generate("sudoku-x", 6, 6, 0)),
        ("puzzle Sudoku, diagonals", generate("sudoku-x", 6, 6, 0)),
        ("puzzle sudoku\npatternx 3\npatterny 2", generate("sudoku", 6, 6, 0)),
    ],
)
def test_janko_data_of_other_kinds(header, puzzle):
    areas = f"areas\n{rows_of(puzzle.blocks, ' ', '0')}" * ("hakyuu" in header)
    problem, solution = rows_of(puzzle.givens, " ", "-"), rows_of(solve(puzzle).solution, " ")
    text = f"begin\n{header}\nsize 6\nproblem\n{problem}{areas}solution\n{solution}end\n"
    assert read(text) == [puzzle]


@pytest.mark.parametrize("name", ["line", "csv", "sdk"])
def test_a_heading_gives_bare_cells_their_kind(name):
    cells = written(name, SUDOKU)
    puzzles = read(f"Sudoku X\n{cells}\nHyper  # with windows\n{cells}\nsudoku\n{cells}")
    assert [puzzle.kind for puzzle in puzzles] == ["sudoku-x", "windoku", "sudoku"]
    assert {puzzle.givens for puzzle in puzzles} == {SUDOKU.givens}
    with pytest.raises(PuzzleLensError, match=r"cages|this row has"):
        read(f"Killer\n{cells}")


@pytest.mark.parametrize("title", ["9x9:easy", "12:30,Monday,morning", "r1 r2 r3 r4", "Kakuro 2"])
def test_a_title_is_no_id_and_no_row_of_clues(title):
    assert read(f"{title}\n{SDK}") == [SUDOKU]


def test_a_title_that_names_a_kind_and_adds_no_rule_stays_a_title():
    assert read(TEXT.replace("suguru", "suguru: Monday\nTectonic"))[0].title == "Monday"
    assert read(TEXT.replace("suguru", "Sudoku #12")) == [SUGURU]


def test_a_heading_holds_for_the_grids_under_it():
    assert [each.kind for each in read(f"windoku\n{SDK}Harder\n{SDK}")] == ["windoku"] * 2
    ripples = TEXT.replace("suguru", "ripple") + TEXT.removeprefix("suguru")
    assert [each.kind for each in read(ripples)] == ["ripple"] * 2


def test_a_word_between_two_grids_is_not_a_row_of_blocks():
    assert read(f"{SDK}Difficult\n{SDK}\nGrid 3\n{SDK}{SDK}") == [SUDOKU] * 4


def test_a_saved_game_gives_its_entries():
    played = changed(SDK, 5, lambda row: "7" + row[1:])
    (puzzle,) = read(f"[Puzzle]\n{SDK}[State]\n{played}[PencilMarks]\n1,2,3\n12,,4\n")
    assert puzzle.givens == SUDOKU.givens
    assert (puzzle.entries[4][0], sum(map(sum, puzzle.entries))) == (7, 7)


@pytest.mark.parametrize("signs", [".123456789ABCDEFG", ".0123456789abcdef"])
def test_sixteen_rows_are_one_large_sudoku_not_sixteen_small(signs):
    givens = generate("sudoku", 16, 16, 0).givens
    (puzzle,) = read(rows_of([[signs[digit] for digit in row] for row in givens]))
    assert (puzzle.givens, puzzle.symbols) == (givens, signs[1:].upper())


def test_the_kind_is_told_from_the_blocks_where_it_can_be():
    large, small = generate("jigsaw", 7, 7, 0), generate("jigsaw", 5, 5, 0)
    assert read(written("text", large).removeprefix("jigsaw")) == [large]
    with pytest.raises(PuzzleLensError, match="two kinds"):
        read(written("text", small).removeprefix("jigsaw"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (changed(SDK, 3, lambda row: row[1:]), "line 3: this row has 8 cells, not 9"),
        (changed(SDK, 1, lambda row: row + "1"), "line 1: this row has 10 cells, not 9"),
        (changed(SS, 6, lambda row: "l" + row[1:]), "line 6: 'l' in cell 1"),
        (changed(SDK, 3, lambda row: None), "line 1: .* has 8 rows, not 9"),
        (SDK + SDK[:10], "line 1: .* has 10 rows, not 9"),
        (f"{SDK}\n{SDK[10:]}\n{SDK}{SDK[:10]}", "line 11: .* has 8 rows, not 9"),
        (rows_of([[1] * 5] * 5), "line 1: no Sudoku has rows of 5"),
        (changed(TEXT, 9, lambda row: row[2:]), "line 9: this row has 5 cells, not 6"),
        (changed(TEXT, 9, lambda row: None), "line 8: there are 4 rows of blocks and 5 of givens"),
        (TEXT.split("\n\n")[0], "line 6: a suguru needs block letters"),
        (TEXT.replace("suguru", "sudoku"), "line 1: a sudoku is square"),
        ("suguru\n" + "1 . .\n" * 70, "line 2: the grid is past 30 rows"),
        (grid_text(SUDOKU), "line 2: .*--json"),
        (changed(CSV, 2, lambda row: row + ",4"), "line 2: this row has 10 cells, not 9"),
        (changed(CSV, 1, lambda row: row + "?"), r"line 1: '\?' in cell 9"),
        (changed(CSV, 5, lambda row: None), "line 1: .* 8 rows of 9 cells; put a 0"),
        (changed(CSV, 5, lambda row: "REF" + row), "line 5: 'REF' in cell 1"),
        (XML.replace("<game", "<gme"), "line 4: .*not 'gme'"),
        (XML.replace("<game", "game"), "line 4: .*outside its element"),
        (LINK.replace("/p?", "/?") + LINK, "line 1: the link is not to a puzzle"),
        (changed(XML, 4, lambda row: row.replace("0", "", 1)), "line 4: .* has 80"),
        ("\n\n" + changed(XML, 4, lambda row: row.replace("0", "z", 1)), "line 6: 'z'"),
        (XML.replace("</name>", "</nom>"), "line 3: bad XML: mismatched tag"),
        (XML.replace("</opensudoku>\n", ""), "line 4: bad XML: the file is cut short"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><opensudoku/>', "line 1: .*no entities"),
        ("<svg></svg>", "line 1: .*not OpenSudoku"),
        (JANKO.replace("suguru", "kakuro"), "line 2: .*'kakuro'"),
        (JANKO.replace("rows 5", "options knight\nrows 5"), "line 2: .*'suguru knight'"),
        (JANKO.replace("suguru", "hakyuu"), "line 18: the solution fits no Ripple Effect"),
        (JANKO.replace("moves", "[lines]"), "line 24: `lines` holds clues"),
        (JANKO.replace("rows 5", "rows five"), "line 4: 'five'"),
        (JANKO.replace("rows 5", "rows 6"), "line 6: `problem` has 5 rows, not 6"),
        (changed(JANKO, 14, lambda row: row + " 1"), "line 14: this row has 7 cells"),
        (JANKO.replace("end\n", "") + JANKO, "line 1: .*no `end`"),
        (LINK + LINK[:-2], "line 2: the link is cut short"),
        (LINK[:34], "line 1: the link is cut short within its walls"),
        (LINK.strip() + "1", "line 1: the link is too long"),
        (LINK.replace("suguru", "nurikabe"), "line 1: .*'nurikabe'"),
        (LINK.replace("/6/5/", "/600/5/"), "line 1: .*past the limit"),
        ("https://example.org/puzzle.jpg", "line 1: .*nothing is downloaded"),
    ],
)
def test_a_fault_gives_its_line_and_cause(text, message):
    with pytest.raises(PuzzleLensError, match=f"^{message}"):
        read(text)


@pytest.mark.parametrize("name", FILES)
def test_any_damage_is_read_or_refused_in_one_line(name):
    chance, text = random.Random(name), FILES[name][0] * 2
    for _ in range(60):
        start = chance.randrange(len(text))
        noise = "".join(chance.choices('019.-aZ,;"|#[<\n \t²', k=chance.randint(0, 3)))
        try:
            assert read(text[:start] + noise + text[start + chance.choice([0, 1, 30]) :])
        except PuzzleLensError as error:
            assert "\n" not in str(error)


@pytest.mark.parametrize("name", [*FILES, "indented json", "rows without a gap"])
def test_an_endless_file_gives_its_first_puzzles(name):
    text = {
        "indented json": json.dumps(json.loads(FILES["json"][0]), indent=1) + "\n",
        "rows without a gap": SDK,
        "opensudoku": XML.splitlines(keepends=True)[3],
    }.get(name) or FILES[name][0] + "\n"

    def pieces():
        yield "<opensudoku>\n" * (name == "opensudoku")
        for number in count():
            assert number < 100, "the reader took far more than it gave"
            yield text

    assert len(set(islice(parse_puzzles(pieces()), 20))) == 1
