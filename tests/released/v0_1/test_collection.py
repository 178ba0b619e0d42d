"""A collection with its corrections: one to a photo, and three to the pages of a PDF."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from .doors import FILES, assert_graded, assert_holds, only, printed, records_in, serving, stored

RECORDS = stored("collection/puzzles.jsonl")
CORRECTED = [record for record in RECORDS if record.get("corrected")]
CORRECTIONS = {path.name: path.read_bytes() for path in FILES.glob("collection/corrections/*")}
KEPT = "format", "id", "kind", "rows", "cols", "givens", "blocks", "title", "role", "status"
OF_A_PUZZLE = "solution", "canonical", "corrected"


@pytest.fixture(autouse=True)
def home(run, tmp_path, monkeypatch):
    """The collection and its sources, as if the release had written them here."""
    home = tmp_path.resolve() / "home"
    for name in "sources", "collection":
        shutil.copytree(FILES / name, home / name)
    with closing(sqlite3.connect(home / "collection/.puzzlelens/readings.sqlite")) as store:
        for table, column in ("files", "key"), ("parts", "file"):
            for (key,) in store.execute(f"SELECT DISTINCT {column} FROM {table}").fetchall():
                path = os.fsencode(Path(key.decode().replace("@HOME@", str(home))))
                store.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (path, key))
        store.commit()
    monkeypatch.chdir(home)
    return home


def digitize(run, *arguments):
    result = run("digitize", *arguments, "-o", "collection", "--jobs", 1, "--json")
    assert result.code == 0, result.err
    assert result.records == records_in(Path("collection/puzzles.jsonl").read_bytes())
    return result.records


def promised(record):
    facts = {key: record[key] for key in (*KEPT, *OF_A_PUZZLE) if key in record}
    facts["source"] = {key: value for key, value in record["source"].items() if key != "corners"}
    if "answer" in record:
        facts["answer"] = {"agrees": True, "source": only(record["answer"]["source"], "page")}
    if "answer_to" in record:
        facts["answer_to"] = only(record["answer_to"], "file", "page")
    return facts


def assert_whole(records):
    assert_holds(records, list(map(promised, RECORDS)))
    for record, old in zip(records, RECORDS, strict=True):
        assert np.allclose(record["source"]["corners"], old["source"]["corners"], atol=12)
        if record["role"] == "puzzle":
            assert_graded(record["grade"])
    for name, text in CORRECTIONS.items():
        assert Path("collection/corrections", name).read_bytes() == text
    for picture in FILES.glob("collection/solved/*"):
        with Image.open(picture.relative_to(FILES)) as image:
            image.load()
    assert "Puzzle 3" in Path("collection/report.html").read_text(encoding="utf-8")


def test_it_opens_whole(run):
    assert len(CORRECTED) == 3
    assert_whole(digitize(run, "sources"))


def test_it_opens_whole_in_another_place(run, home, monkeypatch):
    monkeypatch.chdir(home.parent)
    monkeypatch.chdir(home.rename(home.with_name("moved")))
    assert_whole(digitize(run, "sources"))


def test_corrections_outlive_a_new_reading(run):
    assert_whole(digitize(run, "sources", "--timeout", 20, "--ocr", "builtin", "--pages", "1-"))


def test_it_is_added_to_while_its_sources_are_away(run):
    Path("sources").rename("away")
    Path("typed.txt").write_bytes(CORRECTIONS[f"{CORRECTED[0]['id']}.txt"])
    *old, new = digitize(run, "typed.txt")
    assert_whole(old)
    assert printed(new) == printed(CORRECTED[0])
    assert only(new["duplicate_of"], "file", "page") == {"file": "sources/book.pdf", "page": 1}


def test_its_ids_take_new_corrections_and_give_up_old_ones(run):
    plain, photo = RECORDS[0], CORRECTED[-1]
    Path(f"collection/corrections/{photo['id']}.txt").unlink()
    Path(f"collection/corrections/{plain['id']}.txt").write_text("not a puzzle")
    records = {record["id"]: record for record in digitize(run, "sources")}
    assert set(records) == {record["id"] for record in RECORDS[1:]}
    assert not records[photo["id"]].get("corrected")
    assert np.count_nonzero(np.subtract(records[photo["id"]]["givens"], photo["givens"])) == 1


def test_serving_it_loses_nothing():
    with serving("collection") as http:
        assert http.get("/").status_code == 200
    assert_whole(records_in(Path("collection/puzzles.jsonl").read_bytes()))
