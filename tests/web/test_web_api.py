"""The HTTP API, against a real server."""

import io
import json
import re
from dataclasses import replace
from urllib.parse import unquote

import numpy as np
import pytest
from pictures import FIXTURES, fixture_puzzle, page, scan
from PIL import Image
from technique_examples import EXAMPLES

import puzzlelens
from puzzlelens import Puzzle, generate
from puzzlelens.engine.kinds import KINDS
from puzzlelens.formats import WRITERS, puzzle_fields
from puzzlelens.jobs.interactive.uploads import BATCH_RECORDS
from puzzlelens.web.app import STATIC

PHOTO = FIXTURES / "suguru_newspaper.jpg"
SUGURU = puzzle_fields(fixture_puzzle(PHOTO.name))
SUDOKU = generate("sudoku", 9, 9, seed=1)
ODD_VALUES = None, True, -1, 1.5, 10**400, "x", "\ud800", [], [[]], [[None]], [[[1e308]]], {}, [{}]
RECORD_ROUTES = (
    *("/api/solve", "/api/hint", "/api/read", "/api/convert?to=text", "/api/print?grades=false"),
    *("/page/verdict", "/page/position", "/page/hint", "/page/formats", "/page/scenes"),
)


def post(server, route, body, **query):
    content = body if isinstance(body, bytes) else json.dumps(body).encode()
    return server.http.post(route, content=content, params=query or None)


def read(server, body, **query):
    return post(server, "/api/read", body, **query).raise_for_status().json()


def fault(response):
    return response.status_code, *response.json()["error"].values()


def draw(server, record, data, **query):
    return post(server, "/api/draw", json.dumps(record).encode() + b"\n" + data, **query)


def pixels_of(data):
    return np.array(Image.open(io.BytesIO(data)).convert("RGB"))


def test_reading_gives_the_commands_record_and_no_solution(server, run):
    (record,) = read(server, PHOTO.read_bytes(), name=str(PHOTO))["records"]
    mesh, crop = record.pop("mesh"), record.pop("crop")
    assert [record] == run("read", PHOTO, "--json").records
    assert np.allclose(mesh[0][0], record["source"]["corners"][0])
    assert crop.startswith("data:image/jpeg;base64,")


def test_a_typed_upload_must_fit_the_kind_and_size_asked_for(server):
    rows, cols = SUGURU["rows"], SUGURU["cols"]
    assert read(server, SUGURU, kind="Tectonic", rows=rows, cols=cols)["records"]
    for query in ({"kind": "killer"}, {"rows": 3, "cols": 3}, {"corners": "0,0,9,0,9,9,0,9"}):
        assert fault(post(server, "/api/read", SUGURU, **query))[:2] == (400, "usage")


def test_solving_and_hinting_give_the_commands_records(server, run, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(SUGURU))
    for command, keys in (("solve", ["status", "solution"]), ("hint", ["hint", "steps"])):
        served = post(server, f"/api/{command}", SUGURU).json()
        (printed,) = run(command, "game.json", "--json").records
        assert all(served[key] == printed[key] for key in ["givens", *keys])


def test_a_hint_minds_struck_options_and_the_call_for_review(server):
    record = puzzle_fields(EXAMPLES["option-killer"].puzzle)
    first, *rest = post(server, "/api/hint", record).json()["steps"]
    after = post(server, "/api/hint", record | {"struck": first["eliminations"]}).json()
    assert after["steps"] == rest
    for change, status in (
        ({"review": True}, "needs-review"),
        ({"givens": [[0] * 5] * 5}, "several-solutions"),
        ({"blocks": [[0] * 5] * 5}, "no-solution"),
    ):
        assert post(server, "/api/hint", record | change).json()["hint"]["status"] == status


@pytest.mark.parametrize("show", ["solution", "mistakes"])
def test_drawing_is_the_librarys(server, show):
    data = (FIXTURES / "sudoku_dark_app.png").read_bytes()
    (record,) = read(server, data)["records"]
    served = pixels_of(draw(server, record, data, show=show).content).astype(int)
    expected = puzzlelens.draw(data, puzzlelens.read(data), show=show)
    assert np.abs(served - expected).mean() < np.abs(served - pixels_of(data)).mean() / 10


def test_a_drawing_comes_with_its_words_and_minds_struck_options_and_doubts(server):
    puzzle = EXAMPLES["option-killer"].puzzle
    Image.fromarray(scan(puzzle)).save(file := io.BytesIO(), "PNG")
    (found,) = read(server, file.getvalue())["records"]
    record = puzzle_fields(puzzle) | {"mesh": found["mesh"]}

    def words(show, **change):
        reply = draw(server, record | change, file.getvalue(), show=show)
        return unquote(reply.headers["puzzlelens-text"])

    first, *rest = puzzlelens.hint(puzzle).steps
    assert words("hint").startswith(first.text)
    assert words("hint", struck=first.eliminations) == "\n".join(step.text for step in rest)

    row, col, digit = first.eliminations[0]
    entries = np.zeros((puzzle.rows, puzzle.cols), int)
    entries[row, col] = digit
    assert words("mistakes", entries=entries.tolist()).startswith("Wrong: ")
    for what in ("entry", "given"):
        doubts = [{"what": what, "cell": [row, col]}]
        assert words("mistakes", entries=entries.tolist(), doubts=doubts).startswith("Look at")


def test_a_page_of_puzzles_is_drawn_in_one_picture_or_one_is_cropped_or_taught(server):
    tiny = generate("sudoku", 4, seed=1)
    pixels = page((tiny, 0.1, 0.1), (tiny, 0.1, 4.5), size=(4.2, 8.6))
    Image.fromarray(pixels).save(file := io.BytesIO(), "PNG")
    records = read(server, data := file.getvalue())["records"]
    changed = (pixels_of(draw(server, records, data).content) != pixels).any(axis=2)
    assert changed[:, :140].any() and changed[:, -140:].any()
    assert "puzzlelens-cramped" in draw(server, records, data, show="mistakes").headers
    cropped = draw(server, records[0], data, show="mistakes", crop=True)
    assert "puzzlelens-cramped" not in cropped.headers
    clean = draw(server, puzzle_fields(tiny), b"", show="hint", clean=True)
    assert np.array_equal(pixels_of(clean.content), puzzlelens.render(tiny, "pixels", show="hint"))
    assert fault(draw(server, records, data, crop=True))[:2] == (400, "usage")

    nearly = records[0] | {
        "entries": np.subtract(puzzlelens.solve(tiny).solution, tiny.givens).tolist()
    }
    nearly["entries"][0] = [0] * 4
    for to, start in ("html", b"<!DOCTYPE"), ("pdf", b"%PDF"), ("gif", b"GIF89a"):
        body = json.dumps(nearly).encode() + b"\n" + data
        reply = post(server, "/api/lesson", body, to=to, from_entries=True, crop=True)
        assert (reply.content[: len(start)], to in reply.headers["content-type"]) == (start, True)
    assert Image.open(io.BytesIO(reply.content)).n_frames == tiny.givens[0].count(0) + 2


def test_a_call_for_review_is_not_lost_on_the_way(server):
    for route in ("/api/solve", "/api/hint", "/api/convert?to=json"):
        assert post(server, route, SUGURU | {"review": True}).json()["review"]


def test_a_document_is_read_from_any_page_and_drawn_on_there(server):
    pages = [Image.new("RGB", (300, 300), "white"), Image.fromarray(scan(SUDOKU))]
    pages[0].save(file := io.BytesIO(), "PDF", save_all=True, append_images=pages[1:])
    blank = read(server, file.getvalue())["records"][0]
    assert (blank["error"]["code"], blank["source"]["page"]) == ("no-grid", 1)
    (record,) = read(server, file.getvalue(), **{"from": 2})["records"]
    assert (record["givens"], record["source"]["page"]) == (puzzle_fields(SUDOKU)["givens"], 2)
    assert pixels_of(draw(server, record, file.getvalue()).content).min() < 50
    for route in ("/api/read?from=3", "/page/preview?page=3"):
        assert fault(post(server, route, file.getvalue()))[2].startswith("there is no page 3")


def test_a_long_file_comes_in_batches_up_to_its_fault(server):
    titles = [f"No. {number}" for number in range(BATCH_RECORDS + 2)]
    lines = [json.dumps(SUGURU | {"title": title}) for title in titles]
    records, batch = [], {"next": 1}
    while "next" in batch:
        batch = read(server, "\n".join([*lines, "[7]"]).encode(), **{"from": batch["next"]})
        assert len(batch["records"]) <= BATCH_RECORDS
        records += batch["records"]
    assert [record["title"] for record in records[:-1]] == titles
    assert records[-1]["error"]["message"].startswith(f"line {len(lines) + 1}")


@pytest.mark.parametrize("size", [{}, {"rows": 8, "cols": 7}])
def test_rough_corners_in_either_direction_give_the_grid(server, size):
    (found,) = puzzlelens.read(PHOTO)
    corners = np.add(found.corners, [[5, -4], [-6, 3], [4, 6], [3, -5]])[::-1]
    query = {"corners": ",".join(map(str, corners.ravel())), **size}
    (record,) = read(server, PHOTO.read_bytes(), **query)["records"]
    assert (record["givens"], record["blocks"]) == (SUGURU["givens"], SUGURU["blocks"])
    assert record["review"]


@pytest.mark.parametrize("to", sorted({*WRITERS, "png"} - {"sudokupad"}))
def test_what_is_exported_opens_again(server, to):
    exported = post(server, "/api/convert", puzzle_fields(SUDOKU), to=to)
    assert read(server, exported.content)["records"][0]["givens"] == puzzle_fields(SUDOKU)["givens"]


def test_a_saved_game_keeps_its_positions_and_opens_in_the_commands(server, run, tmp_path):
    entries = np.zeros((8, 7), int)
    entries[0, 1] = 1
    position = {"entries": entries.tolist(), "struck": [[0, 2, 4]]}
    game = SUGURU | position | {"stored": [{}, position] * 300}
    saved = post(server, "/api/convert", game, to="json").content
    assert json.loads(saved) == game
    assert read(server, saved)["records"][0].items() >= game.items()
    (tmp_path / "game.json").write_bytes(saved)
    assert run("check", "game.json", "--json").records[0]["entries"] == game["entries"]


def test_slips_are_those_that_the_rules_alone_show(server):
    empty = Puzzle("suguru", [[0] * 4] * 2, [[0, 0, 1, 1]] * 2)

    def slips(entries=None, struck=()):
        record = puzzle_fields(replace(empty, entries=entries)) | {"struck": struck}
        found = post(server, "/page/position", record).json()["slips"]
        return [(slip["kind"], slip["text"]) for slip in found]

    assert slips([[1, 2, 3, 0], [0] * 4]) == []
    assert slips([[0, 1, 0, 0], [0, 0, 1, 0]]) == [("clash", "The 1 clashes in B1 and C2.")]
    assert slips([[9, 0, 0, 0], [0] * 4]) == [("clash", "The 9 in A1 is too large for its block.")]
    assert slips(struck=[[0, 0, digit] for digit in range(1, 5)]) == [
        ("no-option", "A1 has no option left.")
    ]
    assert slips([[0, 1, 0, 2], [0, 0, 0, 3]]) == [
        ("no-place", "There is no place for 1 in the block at C1.")
    ]


@pytest.mark.parametrize(
    ("route", "body", "status", "words"),
    [
        ("/api/read?name=a.jpg", b"", 422, "a.jpg: the file is empty"),
        ("/api/read?name=a.jpg", PHOTO.read_bytes()[:9000], 422, "a.jpg: the JPEG file is trunc"),
        ("/api/read?name=a.pdf", b"%PDF-1.4 %%EOF", 422, "a.pdf: the PDF file is damaged"),
        ("/api/read?name=a.tect", b"\1\2", 422, "a screenshot of the puzzle can"),
        ("/api/read?name=%0D%0A%FF", b"\0", 422, "\\r\\n"),
        ("/api/read", {"puzzles": [], "struck": []}, 422, "holds no puzzle"),
        ("/api/solve", SUGURU | {"stored": [{}] * 10_001}, 413, "10,000 stored positions"),
        ("/api/read?from=0", SUGURU, 400, "from: must be greater than or equal to 1"),
        ("/api/read?rows=9.5&cols=9", SUGURU, 400, "rows: must be a whole number"),
        ("/api/hint", SUGURU | {"notes": [[8, 0, 1]]}, 422, "notes must be"),
        ("/page/generate?kind=sudoku&side=5", b"", 400, "not 5×5"),
        ("/page/generate?kind=sudoku&side=4&grade=x", b"", 400, "one of easy, medium"),
        ("/api/draw", b"[]\n", 422, "holds no puzzle"),
        ("/api/read?rows=9", SUGURU, 400, "rows and cols go together"),
        ("/api/read?rows=31&cols=9", PHOTO.read_bytes(), 413, "past the limit of 30×30"),
        ("/api/read?corners=1,2", SUGURU, 400, "eight numbers"),
        ("/api/read?corners=0,0,99,99,99,0,0,99", PHOTO.read_bytes(), 400, "without crossing"),
        ("/api/read?corners=0,0,99,0,99,nan,0,99", PHOTO.read_bytes(), 400, "lie in the picture"),
        ("/api/solve", b"[" * 100_000, 422, "one JSON record"),
        ("/api/solve", {"kind": "suguru", "givens": [[0] * 31] * 31}, 413, "limit of 30×30"),
        ("/api/hint", SUGURU | {"struck": [[8, 0, 1]]}, 422, "struck must be"),
        ("/api/hint", SUGURU | {"stored": [{"entries": [[1]]}]}, 422, "stored position 1"),
        ("/api/convert?to=line", SUGURU, 422, "the line format cannot hold"),
        ("/api/convert?to=doc", SUGURU, 400, "must be one of json, text"),
        ("/api/draw", json.dumps(SUGURU).encode() + b"\n" + PHOTO.read_bytes(), 422, "mesh must"),
        ("/api/print?per_page=9", SUGURU, 400, "one of 1, 2, 4, 6, 8"),
        ("/api/print", [SUGURU] * 201, 413, "limit of 200 puzzles"),
        ("/page/scenes", [SUGURU] * 201, 413, "limit of 200 puzzles"),
        ("/api/print", [], 422, "no puzzle"),
        ("/page/collection/0", SUGURU, 400, "puzzlelens serve DIR"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_told_its_cause(server, route, body, status, words):
    found, _, message = fault(post(server, route, body))
    assert found == status
    assert words in message


@pytest.mark.parametrize("key", ["kind", "givens", "entries", "title", "struck", "notes", "stored"])
def test_no_value_in_a_record_breaks_the_server(server, key):
    for value in ODD_VALUES:
        for route in RECORD_ROUTES:
            assert post(server, route, SUGURU | {key: value}).status_code in (200, 422), value


def test_no_mesh_or_source_breaks_the_drawing(server):
    data = (FIXTURES / "suguru_tinted.png").read_bytes()
    (record,) = read(server, data)["records"]
    mesh = np.array(record["mesh"])
    meshes = mesh * 0, mesh[::-1], mesh / 8, mesh * 1.9, mesh - 900, mesh * [1, 0.08], mesh * np.nan
    changes = [{"mesh": each.tolist()} for each in meshes]
    changes += [{"source": {"page": value}} for value in ODD_VALUES]
    changes += [{key: value} for key in ("mesh", "doubts") for value in ODD_VALUES]
    for change in changes:
        assert draw(server, record | change, data, show="hint").status_code in (200, 422), change


def test_pencil_marks_are_saved_and_notes_in_words_are_left_alone(server):
    for notes in [[0, 1, 2]], "from the Monday paper":
        saved = post(server, "/api/convert", SUGURU | {"notes": notes}, to="json").json()
        assert saved["notes"] == notes
    assert read(server, SUGURU | {"notes": [[0, 1, 2]]})["records"][0]["notes"] == [[0, 1, 2]]


def test_a_sign_bars_options_and_a_hint_goes_on_from_those(server):
    rising = {"kind": "futoshiki", "givens": [[0] * 4] * 4, "less": [[[0, 0], [0, 1]]]}
    assert post(server, "/page/position", rising).json()["options"][0][:2] == [[1, 2, 3], [2, 3, 4]]
    played = rising | {"entries": [[0, 2, 0, 0], *[[0] * 4] * 3]}
    assert post(server, "/page/position", played).json()["options"][0][0] == [1]

    killer = puzzle_fields(generate("killer", 6, 6, seed=1))
    shown = post(server, "/page/position", killer).json()["options"]
    steps = post(server, "/page/hint", killer, options=True).json()["steps"]
    changes = [each for step in steps for each in step["eliminations"] + step["placements"]]
    assert changes
    assert all(digit in shown[row][col] for row, col, digit in changes)


def test_no_script_names_a_kind():
    scripts = "".join(path.read_text("utf-8") for path in STATIC.rglob("*.js")).lower()
    assert [name for name in KINDS if re.search(rf"\b{name}\b", scripts)] == []
