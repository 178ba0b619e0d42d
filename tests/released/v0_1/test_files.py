"""Each format that the release wrote opens whole, and is still written."""

import io
from xml.etree import ElementTree

import pytest
from PIL import Image

from .doors import FILES, assert_holds, only, printed, stored
from .examples import ALL, HEXADECIMAL, IN_PHOTO, NINE, SOLVED, SUGURU

WHOLE = "format", "kind", "rows", "cols", "givens", "blocks", "entries", "symbols", "title"
FORMATS = {
    "json": ("all.jsonl", SOLVED),
    "text": ("all.txt", SOLVED),
    "puzzlink": ("links.txt", [SUGURU, NINE, HEXADECIMAL]),
    "line": ("lines.sdm", [NINE, HEXADECIMAL]),
    **{to: (f"nine.{to}", [NINE]) for to in ("sdk", "ss", "opensudoku", "csv")},
    "png": ("suguru.png", [SUGURU]),
}


def held(to, records):
    keys = WHOLE if to in ("json", "text") else ("kind", "givens", "blocks")
    return [only(record, *keys) for record in records]


@pytest.mark.parametrize("to", FORMATS)
def test_a_stored_file_opens_whole_and_its_format_is_still_written(run, to):
    name, puzzles = FORMATS[to]
    old = FILES / "formats" / name
    assert run("convert", old, "--to", to, "-o", name).code == 0
    for path in old, name:
        result = run("read", path, "--json")
        assert (result.code, held(to, result.records)) == (0, held(to, puzzles))


@pytest.mark.parametrize("to", ["line", "puzzlink", "sdk", "ss", "csv"])
def test_what_other_programs_parse_is_written_as_it_was(run, to):
    old = FILES / "formats" / FORMATS[to][0]
    assert run("convert", old, "--to", to).out.split() == old.read_text().split()


def test_drawings_and_links_that_are_only_written(run):
    nine = FILES / "formats/nine.sdk"
    assert ElementTree.fromstring(run("convert", nine, "--to", "svg").data).tag.endswith("svg")
    assert Image.open(io.BytesIO(run("convert", nine, "--to", "png").data)).format == "PNG"
    assert run("convert", nine, "--to", "sudokupad").out.startswith("https://sudokupad.app/")
    assert run("convert", ALL, "--to", "sdk").code == 3


@pytest.mark.parametrize("name", ["solved.jsonl", "analyzed.jsonl", "browser/Tuesday.json"])
def test_what_commands_printed_and_a_saved_game_are_inputs(run, name):
    result = run("read", FILES / name, "--json")
    assert (result.code, held("json", result.records)) == (0, held("json", stored(name)))


def test_a_collections_records_and_corrections_are_inputs(run):
    records = run("read", FILES / "collection/puzzles.jsonl", "--json").records
    assert held("json", records) == held("json", stored("collection/puzzles.jsonl"))
    correction = run("read", FILES / f"collection/corrections/{IN_PHOTO['id']}.txt", "--json")
    assert_holds(correction.record, printed(records[-1]) | {"title": "From Tuesday's paper"})
