"""Browsing a served collection, and printing a book of it."""

import json
from dataclasses import replace
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from serving import serving
from shelves import work_in_turn

from puzzlelens import Puzzle, generate, solve
from puzzlelens.formats import puzzle_fields
from puzzlelens.jobs import digitize
from puzzlelens.jobs.collection import Collection

SUDOKU, KENKEN = generate("sudoku", 4, 4, seed=1), generate("kenken", 3, 3, seed=1)
GRIDS = [
    replace(SUDOKU, title="Été 10"),
    replace(SUDOKU, givens=solve(SUDOKU).solution, title="Solution"),
    replace(KENKEN, title="Été 9", entries=solve(KENKEN).solution),
    Puzzle("sudoku", [[0] * 4] * 4, title="<b>Cover"),
    replace(SUDOKU, givens=SUDOKU.givens[::-1]),
]


@pytest.fixture(scope="module")
def box(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        work_in_turn(patch)
        patch.chdir(tmp_path_factory.mktemp("library"))
        Path("typed.json").write_text(json.dumps([puzzle_fields(each) for each in GRIDS]))
        return digitize.run(["typed.json"], Path("box"), digitize.Options()).path.resolve()


@pytest.fixture(scope="module")
def http(box):
    with serving(box) as server:
        yield server.http


def items(http, query=""):
    return http.get(f"/page/library?{query}").json()["items"]


def test_the_filters_and_numbers_are_those_of_list(http):
    for query, numbers in {
        "search=&only=": [1, 2, 3, 4],
        "search=ete&sort=title": [2, 1],
        "only=sudoku&distinct=true&sound=true": [1],
        "show=review": [3],
        "offset=1&limit=2&sort=-number": [3, 2],
    }.items():
        assert [item["number"] for item in items(http, query)] == numbers
    reply = http.get("/page/library?limit=1&only=sudoku").json()
    assert (reply["total"], reply["counts"]["kinds"]) == (3, {"sudoku": 3, "kenken": 1})
    states = ["sound", "sound", "several solutions", "duplicate of 1"]
    assert [(each["source"], each["state"]) for each in items(http)] == [
        ("typed.json", state) for state in states
    ]
    assert http.get("/page/library?only=chess").json()["error"]["message"].startswith("only takes")


def test_a_thumbnail_has_the_clues_and_no_entry(http):
    thumbnail = items(http)[1]["thumbnail"]
    assert thumbnail.count("<text") == len(KENKEN.cages)


def test_an_answer_grid_is_marked_and_never_printed(http):
    (answer,) = items(http, "show=answers")
    assert (answer["role"], answer["number"], answer["isSound"]) == ("answer", None, False)
    assert http.post("/page/library/book?title=B", json=[answer["id"]]).status_code == 422


def test_a_book_holds_the_selection_and_its_plan_says_what_is_left_out(http):
    ids = [item["id"] for item in items(http, "only=sudoku")]
    plan = http.post("/page/library/plan", json=ids).json()
    reasons = [(each["number"], each["reason"]) for each in plan["leftOut"]]
    assert (plan["count"], reasons) == (1, [(3, "several solutions"), (4, "duplicate of 1")])
    for body, count in ((ids, 1), (None, 2)):
        reply = http.post("/page/library/book?title=Mine&paper=a5", json=body)
        cover = pdfium.PdfDocument(reply.content)[0].get_textpage().get_text_range()
        assert (
            cover.split()[:2] == ["Mine", reply.headers["PuzzleLens-Count"]] == ["Mine", str(count)]
        )
    for body in (["gone"], {"ids": ids}):
        assert http.post("/page/library/book?title=B", json=body).status_code == 400


def test_a_correction_shows_at_once(http, box):
    id = items(http)[2]["id"]
    assert http.get(f"/page/library/{id}").json()["record"]["title"] == "<b>Cover"
    Collection(box).correct(id, None)
    assert len(items(http)) == 3
    assert http.get(f"/page/library/{id}").status_code == 400
    Collection(box).correct(id, GRIDS[3])
