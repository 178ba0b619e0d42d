"""The routes under `/api/`, with their queries, keys and statuses."""

import base64
import io
import json

import numpy as np
import pytest
from PIL import Image

from . import examples
from .doors import FILES, assert_holds, assert_sound, only, pdf_pages, printed, stored
from .examples import A4, ALL, BOOK, IN_PHOTO, LETTER, NINE, PHOTO, PHOTO_SIZE, SUGURU


def read(http, path, **query):
    return http.post("/api/read", content=path.read_bytes(), params=query).json()["records"]


def test_a_photo_is_read_and_drawn_on(http):
    (record,) = read(http, PHOTO, name="a.jpg", kind="suguru", rows=6, cols=6)
    facts = {"format": 1, "status": "unique", "review": False, "source": {"file": "a.jpg"}}
    assert_holds(record, printed(IN_PHOTO) | facts)
    assert np.shape(record["mesh"]) == (7, 7, 2)
    assert np.allclose(record["mesh"][0][6], IN_PHOTO["source"]["corners"][1], atol=12)
    crop = base64.b64decode(record["crop"].removeprefix("data:image/jpeg;base64,"))
    assert Image.open(io.BytesIO(crop)).format == "JPEG"
    body = json.dumps(record).encode() + b"\n" + PHOTO.read_bytes()
    for query in "", "?show=solution", "?show=hint", "?show=mistakes":
        reply = http.post(f"/api/draw{query}", content=body)
        drawn = Image.open(io.BytesIO(reply.content))
        assert (drawn.format, drawn.size) == ("JPEG", PHOTO_SIZE)
    assert reply.headers["PuzzleLens-Text"]


def test_read_within_corners_and_from_a_page(http):
    corners = ",".join(map(str, np.ravel(IN_PHOTO["source"]["corners"])))
    assert_holds(read(http, PHOTO, corners=corners), [printed(IN_PHOTO) | {"review": True}])
    answers = read(http, BOOK, **{"from": 3})
    assert_holds(answers, [{"role": "answer", "source": {"page": 3}}] * 4)


def test_next_leads_through_a_long_file(http):
    body, start, count = (json.dumps(examples.SEVERAL) + "\n") * 60, 1, 0
    while start:
        reply = http.post("/api/read", content=body, params={"from": start}).json()
        start, count = reply.get("next"), count + len(reply["records"])
    assert count == 60


def test_solve_and_hint(http):
    solved = http.post("/api/solve", json=examples.MISTAKEN).json()
    facts = {"status": "unique", "solution": NINE["solution"], "mistakes": [examples.WRONG_CELL]}
    assert_holds(solved, examples.MISTAKEN | facts)
    assert http.post("/api/solve", json=examples.SEVERAL).json()["status"] == "multiple"
    hinted = http.post("/api/hint", json=SUGURU).json()
    assert (hinted["hint"]["status"], bool(hinted["hint"]["text"])) == ("steps", True)
    assert_sound(hinted["steps"], SUGURU["solution"])
    row, col = examples.RIGHT_CELL
    struck = printed(NINE) | {"struck": [[row, col, NINE["solution"][row][col]]]}
    facts = {"hint": {"status": "mistakes"}, "mistakes": [[row, col]]}
    assert_holds(http.post("/api/hint", json=struck).json(), facts)
    assert http.post("/api/hint", json=examples.DOUBTFUL).json()["hint"]["status"] == "needs-review"


def test_a_saved_game_opens_whole_and_is_saved_again(http):
    (game,) = stored("browser/Wednesday.json")
    assert (len(game["struck"]), len(game["stored"])) == (2, 2)
    (record,) = read(http, FILES / "browser/Wednesday.json")
    assert_holds(record, game)
    assert_holds(http.post("/api/convert?to=json", json=record).json(), game)


def test_convert(http):
    line = (FILES / "formats/lines.sdm").read_text().split()[0]
    assert http.post("/api/convert?to=line", json=NINE).text.strip() == line
    for to in "text", "sdk", "ss", "opensudoku", "csv", "puzzlink":
        file = http.post("/api/convert", params={"to": to}, json=NINE).content
        assert_holds(http.post("/api/read", content=file).json()["records"], [printed(NINE)])
    for to, mark in ("png", b"PNG"), ("svg", b"<svg"), ("sudokupad", b"https://"):
        assert mark in http.post("/api/convert", params={"to": to}, json=NINE).content


def test_print(http):
    pages = pdf_pages(http.post("/api/print", content=ALL.read_bytes()).content)
    assert [size for _, size in pages] == [A4] * 2
    query = {"per_page": 1, "paper": "letter", "answers": "true", "grades": "false"}
    pages = pdf_pages(http.post("/api/print", json=[SUGURU, NINE], params=query).content)
    assert [size for _, size in pages] == [LETTER] * 3


@pytest.mark.parametrize(
    ("route", "request_", "status", "code"),
    [
        ("read", {"content": b""}, 422, "unreadable"),
        ("read?rows=6", {"content": PHOTO.read_bytes()}, 400, "usage"),
        ("solve", {"json": only(SUGURU, "kind", "givens")}, 422, "invalid-puzzle"),
        ("solve", {"json": {"kind": "sudoku", "givens": [[0] * 999] * 2}}, 413, "limit"),
        ("solve", {"json": NINE, "headers": {"Origin": "http://other.test"}}, 403, "forbidden"),
    ],
)
def test_errors(http, route, request_, status, code):
    reply = http.post(f"/api/{route}", **request_)
    assert reply.status_code == status
    assert_holds(reply.json(), {"format": 1, "error": {"code": code}})
    assert reply.json()["error"]["message"]
