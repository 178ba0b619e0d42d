import json
from dataclasses import replace
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlelens.engine import generate, kind_named
from puzzlelens.engine.errors import LimitError, PuzzleLensError
from puzzlelens.formats import is_pasted_puzzle, parse_puzzles, puzzle_fields

SUDOKU = generate("sudoku", 9, 9, 0)
LARGE = generate("sudoku", 16, 16, 0)
SUGURU = generate("suguru", 4, 5, 0)
FIELDS = puzzle_fields(SUGURU)
RECORD = json.dumps(FIELDS)


def line_of(puzzle, signs=".123456789ABCDEFG"):
    return "".join(signs[digit] for digit in chain(*puzzle.givens))


def record_with(**changes):
    return json.dumps(FIELDS | changes)


def read(text):
    return list(parse_puzzles(text))


LINE = line_of(SUDOKU)


def test_a_record_holds_only_what_the_puzzle_has():
    assert list(FIELDS) == ["format", "kind", "rows", "cols", "givens", "blocks"]
    assert (FIELDS["format"], FIELDS["rows"], FIELDS["cols"]) == (1, 4, 5)


@pytest.mark.parametrize("indent", [None, 0, 2])
def test_a_record_round_trips(indent):
    puzzle = replace(SUGURU, title="Nº 7", symbols="ABCDE", entries=[[0, 0, 0, 0, 2]] * 4)
    assert read(json.dumps(puzzle_fields(puzzle), indent=indent)) == [puzzle]


@pytest.mark.parametrize(
    "text",
    [
        f"{RECORD}\n\n{RECORD}\n",
        f"\ufeff{RECORD}\r\n{RECORD}\r\n",
        f"[{RECORD}, {RECORD}]",
        f'{{"puzzles": [{RECORD}, {RECORD}]}}',
        f'{RECORD}\n{{"format": 1, "error": {{"code": "no-grid"}}}}\n{record_with(colour=3)}',
    ],
)
def test_many_records(text):
    assert read(text) == [SUGURU, SUGURU]


def test_a_sudoku_record_needs_only_kind_and_givens():
    assert read(json.dumps({"kind": "sudoku", "givens": SUDOKU.givens})) == [SUDOKU]


def test_a_title_is_made_safe_to_print():
    assert read(record_with(title="a\x1bb\ud800c"))[0].title == "a b c"
    assert read(record_with(title=12))[0].title == "12"


@pytest.mark.parametrize("size", kind_named("sudoku").sides)
@pytest.mark.parametrize("empty", "._-0")
def test_a_line_of_every_size(size, empty):
    puzzle = generate("sudoku", size, size, 0)
    symbols = "123456789ABCDEFG"[:size] if size > 9 else None
    line = line_of(puzzle, empty + "123456789abcDEFG")
    assert read(line) == [replace(puzzle, symbols=symbols)]
    assert is_pasted_puzzle(line)


def test_a_16_by_16_line_counted_from_zero():
    line = line_of(LARGE, ".0123456789abcdef")
    assert read(line) == [replace(LARGE, symbols="0123456789ABCDEF")]


@pytest.mark.parametrize(
    "text",
    [
        f"{LINE} 1.2 0000183b305c\n{LINE}#easy",
        f"\ufeff# two\r\n\r\n  {LINE}\r\n{LINE},easy\r\n",
        f"[Easy]\r{LINE}\r{LINE}",
        f"Collection no. 12\n----------------\n{LINE}\n=====\n2024-01-31\n{LINE}",
        f"Made 2024-01-31T10:15:00\n1.\n{LINE}\nGrid 02\n{LINE}",
    ],
)
def test_comments_and_titles_around_lines(text):
    assert read(text) == [SUDOKU, SUDOKU]


@pytest.mark.parametrize(
    ("damaged", "cause"),
    [
        (LINE[:-1], "this one has 80"),
        (LINE + "1 comment", "this one has 82"),
        (LINE[:9], "this one has 9"),
        (f"{LINE[:40]} {LINE[40:]}", "40 before its first gap"),
        ("l" + LINE[1:], "'l' at position 1"),
        (LINE.replace(".", "o"), "'o' at position"),
        ("1..2.5.........3", "'5' at position 6"),
        ("1xx2xxxxxxxxxxx3", "'x' at position 2"),
        (f"Puzzle 1: {LINE}", "before the puzzle"),
        ("0G" + line_of(LARGE)[2:], "'G' at position 2"),
    ],
)
def test_a_damaged_line_is_never_skipped(damaged, cause):
    with pytest.raises(PuzzleLensError, match=f"^line 3: .*{cause}"):
        read(f"{LINE}\n\n{damaged}\n{LINE}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "empty"),
        ("Dear diary", "neither"),
        ("[]", "no puzzle"),
        (f"# {LINE}", "no puzzle"),
        (f"{LINE}\nstray words", "^line 2: not a puzzle"),
        (f"{RECORD}\n{RECORD[:-30]}", "^line 2: .*cut short"),
        (f"{RECORD}\n{RECORD[:-1]}\n{RECORD}\n", "^line 2: .*cut short"),
        ('{\n"kind": suguru}', "^line 2: bad JSON at column 9"),
        (f"{RECORD}\n\n{record_with(format=2)}", "^line 3: format 2 is newer"),
        (record_with(format=True), "format must be"),
        (record_with(rows=5), "rows should be 4"),
        (record_with(cols=5.0), "cols should be 5"),
        (record_with(kind=["suguru"]), "kind must be"),
        (record_with(givens=[[True] * 5] * 4), "not a whole number"),
        (record_with(givens=[[float("nan")] * 5] * 4), "not a whole number"),
        (record_with(givens=[[10**400] * 5] * 4), "outside 0 to 99"),
        (f'[{RECORD}, {{"kind": "sudoku"}}]', "^line 1, puzzle 2: .*no givens"),
        ('{"puzzles": 3}', "must be a list"),
        ("[[1, 2], [2, 1]]", "JSON object"),
        pytest.param('{"givens": ' + "9" * 5000 + "}", "too long", id="long number"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep nesting"),
    ],
)
def test_bad_text_gets_one_line_with_the_cause(text, message):
    with pytest.raises(PuzzleLensError, match=message) as caught:
        read(text)
    assert "\n" not in str(caught.value)


def test_a_record_past_the_size_limit_stays_a_limit_error():
    with pytest.raises(LimitError, match=r"^line 1: "):
        read(record_with(givens=[[0] * 31] * 31))


TEXTS = st.text("aB1 \né", max_size=6)
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXTS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=6,
)


@given(st.sampled_from([*FIELDS, "entries", "symbols", "title", "puzzles"]), JSON_VALUES)
@settings(max_examples=120, derandomize=True, deadline=None, database=None)
def test_any_value_in_a_record_is_read_or_refused_in_one_line(key, value):
    try:
        assert read(record_with(**{key: value}))[0].givens == SUGURU.givens
    except PuzzleLensError as error:
        assert str(error).startswith("line 1: ")
        assert "\n" not in str(error)


def test_a_pasted_line_is_told_from_a_file_name():
    assert is_pasted_puzzle(LINE[:-1])
    assert is_pasted_puzzle(f"{LINE} # easy")
    for name in [
        "-",
        "",
        "photo.jpg",
        "20240131_101500.jpg",
        "2024/20240131_101500",
        "scans",
        "sudoku/2024/01/photo.jpg",
        "C:scan.png",
    ]:
        assert not is_pasted_puzzle(name), name
