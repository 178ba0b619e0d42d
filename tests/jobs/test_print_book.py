"""Books and worksheets, as a PDF reader sees them and as they are digitized again."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from shelves import records, work_in_turn

from puzzlelens import Puzzle, generate, solve
from puzzlelens.drawing.examples import examples
from puzzlelens.drawing.shapes import Text
from puzzlelens.engine import all_kinds
from puzzlelens.engine.tutor import generate_graded
from puzzlelens.formats.native import puzzle_fields, record_puzzle

EASY = [generate("sudoku", 4, 4, seed=seed) for seed in (1, 2)]
HARD, GENTLE = (generate_graded("suguru", 5, 5, 1, grade) for grade in ("hard", "easy"))
PILE = [
    puzzle_fields(replace(EASY[0], title="Monday")) | {"level": "Facile"},
    puzzle_fields(HARD),
    puzzle_fields(Puzzle("sudoku", [[0] * 4] * 4, title="Cover")),
    puzzle_fields(replace(EASY[0], givens=EASY[0].givens[::-1])),
    puzzle_fields(EASY[1]) | {"review": True},
    puzzle_fields(GENTLE),
]


@pytest.fixture
def printed(run):
    def printed(pile, *options):
        result = run("print", "-", "-o", "out.pdf", *options, stdin=json.dumps(pile).encode())
        assert result.code == 0, result.err
        return pdfium.PdfDocument(Path("out.pdf").read_bytes()), result

    return printed


def text_of(page):
    return " ".join(page.get_textpage().get_text_range().split())


def test_a_book_has_its_parts_in_order_and_says_what_it_left_out(printed):
    book, result = printed(PILE, "--book", "Winter <b>", "--json")
    cover, contents, suguru, _, sudoku, answers = map(text_of, book)
    assert cover.startswith("Winter <b> 3 puzzles: Suguru and Sudoku")
    assert "Suguru No. 1 to 2 3 Easy No. 1 3 Hard No. 2 4 Sudoku No. 3 5" in contents
    assert HARD.definition.rules_in_words in suguru
    assert "No. 3 Sudoku · easy Monday · printed as Facile answer on page 6" in sudoku
    references = re.findall(r"No\. (\d) puzzle on page (\d)", answers)
    assert references == [("1", "3"), ("2", "4"), ("3", "5")]
    marks = [(m.level, m.get_title(), m.get_dest().get_index() + 1) for m in book.get_toc()]
    assert marks[:4] == [(0, "Contents", 2), (0, "Suguru", 3), (1, "Easy", 3), (1, "Hard", 4)]
    assert marks[-3:] == [(0, "Answers", 6), (1, "Suguru", 6), (1, "Sudoku", 6)]
    assert [record["givens"] for record in result.records] == [PILE[n]["givens"] for n in (5, 1, 0)]
    reasons = re.findall(r"^  (\d).*: (.*)", result.err, re.MULTILINE)
    assert reasons == [("3", "several solutions"), ("4", "duplicate of 1"), ("5", "needs review")]


def test_sorting_turns_the_sections_round_and_no_grades_drops_them(printed):
    book, _ = printed(PILE, "--book", "B", "--sort", "-kind,-grade")
    assert re.findall("[A-Z][a-z]{3,}", text_of(book[1]))[1:6] == [
        *("Sudoku", "Easy", "Suguru", "Hard", "Easy")
    ]
    book, _ = printed(PILE, "--book", "B", "--no-grades")
    assert not re.search("(?i)easy|hard|facile", " ".join(map(text_of, book)))


def test_a_record_that_only_claims_one_solution_stays_out(printed):
    claim = PILE[2] | {"status": "unique", "grade": {"score": 1, "label": "easy", "techniques": []}}
    book, result = printed([claim, PILE[0]], "--book", "B")
    assert "1 puzzle:" in text_of(book[0])
    assert "several solutions" in result.err


@pytest.mark.parametrize("form", [["--book", "Long words " * 18], ["--worksheet", "W" * 200], []])
@pytest.mark.parametrize("per_page", [1, 8])
def test_a5_keeps_clear_of_its_binding(printed, form, per_page):
    options = "--paper", "a5", "--binding", 20, "--per-page", per_page, "--answers"
    document, _ = printed(PILE[:2], *options, *form)
    for index, page in enumerate(document):
        width, height = page.get_size()
        assert (round(width), round(height)) == (420, 595)
        lefts, bottoms, rights, tops = zip(
            *(o.get_bounds() for o in page.get_objects()), strict=True
        )
        inner, outer = (min(lefts), width - max(rights))[:: -1 if index % 2 else 1]
        assert inner > 82
        assert min(outer, min(bottoms), height - max(tops)) > 25


def test_each_worksheet_has_the_heading_a_name_and_its_own_rules(printed):
    document, _ = printed(PILE[:2], "--worksheet", "Class 4b", "--per-page", 1, "--answers")
    *sheets, answers = map(text_of, document)
    for sheet, puzzle in zip(sheets, (EASY[0], HARD), strict=True):
        kind = puzzle.definition
        assert sheet.startswith(f"Class 4b Name Date {kind.title}: {kind.rules_in_words} ")
    assert "Name" not in answers


@pytest.mark.parametrize(
    ("options", "code", "cause"),
    [
        (["--book", " "], 2, "1 to 200 characters"),
        (["--book", "B", "--worksheet", "W"], 2, "not both"),
        (["--binding", "nan"], 2, "0 to 30 millimetres"),
        (["--book", "B", "--select", "3,5"], 3, "several solutions (1), needs review (1)"),
    ],
)
def test_a_design_that_makes_no_sense_writes_nothing(run, options, code, cause):
    result = run("print", "-", "-o", "out.pdf", *options, stdin=json.dumps(PILE).encode())
    assert (result.code, list(Path().iterdir())) == (code, [])
    assert cause in result.err


@pytest.mark.parametrize("kind", all_kinds(), ids=lambda kind: kind.name)
def test_every_kind_has_examples_whose_sums_are_right(kind):
    shown = examples(kind)
    assert len(shown) >= 2
    for shapes, _, caption in shown:
        digits = sorted(s.text for s in shapes if isinstance(s, Text) and s.role == "digit")
        if "=" in caption:
            assert sorted(re.findall(r"\d", caption.partition("=")[0])) == digits
            assert eval(caption.translate(str.maketrans("−×÷", "-*/")).replace("=", "=="))
        elif house := re.search(r"1 to (\d)", caption):
            assert digits == list("123456789"[: int(house[1])])


def test_digitized_again_a_book_gives_each_puzzle_once_with_its_answer(printed, run, monkeypatch):
    """Of every kind that is read from pictures."""
    work_in_turn(monkeypatch)
    sides = {kind: next(n for n in kind.sides if n >= 6) for kind in all_kinds() if kind.evidence}
    puzzles = [generate(kind.name, side, side, seed=1) for kind, side in sides.items()]
    printed([puzzle_fields(puzzle) for puzzle in puzzles], "--book", "Winter, Volume 2")
    assert run("digitize", "out.pdf", "-o", "out").code == 0
    read, answers = records()[: len(puzzles)], records()[len(puzzles) :]
    assert [record_puzzle(record) for record in read] == [
        replace(puzzle, title=f"No. {number}") for number, puzzle in enumerate(puzzles, 1)
    ]
    assert {record["running_head"] for record in read} == {"Winter, Volume 2"}
    assert [record["answer_to"] for record in answers] == [record["source"] for record in read]
    assert [record_puzzle(each).givens for each in answers] == [solve(p).solution for p in puzzles]
