"""`digitize`: what it finds, what it writes, and what a rerun does."""

import errno
import io
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import chdir
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pytest
from pictures import printed, scan
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfgen.canvas import Canvas
from shelves import digitize, read_with, records, work_in_turn

from puzzlelens import Puzzle, PuzzleLensError, generate, read, solve
from puzzlelens.drawing.pdf import PrintSheets
from puzzlelens.engine.errors import NoGridError
from puzzlelens.formats.text import write_text
from puzzlelens.jobs.collection import CROP_MARGIN, Collection, UnknownReadingError

SUGURU, JIGSAW = generate("suguru", 5, 6, seed=1), generate("jigsaw", 6, 6, seed=1)
SUDOKU, OTHER = generate("sudoku", 6, 6, seed=1), generate("suguru", 5, 5, seed=2)
TURNED = Puzzle("suguru", np.rot90(SUGURU.givens), np.rot90(SUGURU.blocks))
AMBIGUOUS = Puzzle("sudoku", [*SUDOKU.givens[:3], *[[0] * 6] * 3])
HOSTILE = '<img src=x onerror="1">'
COMMAND = [sys.executable, "-m", "puzzlelens", "digitize", "in", "-o", "out"]


def puzzles(folder="out"):
    readings = read(Path(folder, "puzzles.jsonl"))
    return [printed(each.puzzle) for each in readings if each.role == "puzzle"]


def solution(record):
    return tuple(map(tuple, record["solution"]))


def outputs():
    files = (path for path in Path("out").rglob("*") if ".puzzlelens" not in path.parts)
    return {path: path.read_bytes() for path in files if path.is_file()}


def save(puzzle, name):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(scan(puzzle, cell=30)).save(name)


@pytest.fixture(scope="module")
def digitized(tmp_path_factory):
    """A folder `in` with a book and some pictures, and its collection `out`, by real workers."""
    root = tmp_path_factory.mktemp("digitized")
    with chdir(root):
        save(TURNED, "in/loose/page10.png")
        save(AMBIGUOUS, "in/loose/page9.PNG")
        Image.new("L", (200, 200), 255).save("in/cover.jpg")
        Path("in/notes.txt").write_text("bought in May")
        with Path("in/book.pdf").open("wb") as file:
            sheets = PrintSheets(file, 6, "a4")
            for puzzle, title in ((SUGURU, "No. 1"), (JIGSAW, HOSTILE), (SUDOKU, "Tuesday")):
                sheets.add(puzzle, title, "easy", solve(puzzle).solution)
            sheets.close()
        result = digitize("in", "--jobs", 2)
    assert (result.exit_code, "5 read now. Other files passed over: 1." in result.stdout) == (
        1,
        True,
    )
    return root


@pytest.fixture
def run(run, monkeypatch):
    work_in_turn(monkeypatch)
    return run


@pytest.fixture
def collection(digitized, run):
    """A copy of `out` in the test's folder. Its inputs are shared, and must stay as they are."""
    Path("in").symlink_to(digitized / "in")
    shutil.copytree(digitized / "out", "out")
    return Collection(Path("out"))


class Page(HTMLParser):
    def __init__(self):
        super().__init__()
        self.links, self.text, self.tags = [], "", []
        self.feed(Path("out/report.html").read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [v for key, v in attrs if key in ("src", "href") and not v.startswith("#")]

    def handle_data(self, data):
        self.text += data


def test_every_puzzle_is_found_in_order_with_its_place_title_and_grade(collection):
    assert puzzles() == list(map(printed, [SUGURU, JIGSAW, SUDOKU, AMBIGUOUS, TURNED]))
    first = records()[0]
    assert [each["title"] for each in records()[:6]] == ["No. 1", HOSTILE, "Tuesday"] * 2
    assert (first["source"]["file"], first["source"]["page"]) == ("in/book.pdf", 1)
    assert len(first["source"]["corners"]) == 4
    assert solution(first) == solve(SUGURU).solution
    assert first["grade"]["score"] >= 1


def test_answers_are_matched_and_duplicates_marked(collection):
    found = records()
    for puzzle, answer in zip(found[:3], found[3:6], strict=True):
        assert puzzle["answer"] == {"source": answer["source"], "agrees": True}
        assert (answer["role"], answer["answer_to"]) == ("answer", puzzle["source"])
    assert [each.get("duplicate_of") for each in found] == [None] * 7 + [found[0]["source"]]


def test_only_pages_with_puzzles_get_a_solved_picture(collection):
    names = {path.name for path in Path("out/solved").iterdir()}
    assert names == {"book.p1.solved.jpg", "page9.solved.jpg", "page10.solved.jpg"}
    red, _, blue = np.array(Image.open("out/solved/page10.solved.jpg"), int).T
    assert (blue - red > 100).any()


def test_the_report_puts_doubts_first_links_only_its_own_files_and_keeps_text_as_text(collection):
    page = Page()
    assert page.text.index("page9.PNG") < page.text.index("book.pdf")
    assert "in/cover.jpg: no puzzle grid found" in page.text
    assert HOSTILE in page.text
    assert page.tags.count("img") == page.tags.count("svg") == 8
    assert all(Path("out", unquote(link)).is_file() for link in page.links)


def test_a_rerun_reads_nothing_and_changes_nothing(collection, run):
    before = outputs()
    result = run("digitize", "in", "-o", "out", "--json")
    assert "0 read now, 5 unchanged" in result.err
    assert (result.code, result.records, outputs()) == (1, records(), before)


def test_a_rerun_follows_new_changed_touched_moved_and_deleted_files(run):
    for name in "abcd":
        save(OTHER, f"in/{name}.png")
    assert run("digitize", "in", "-o", "in/out").code == 0
    save(SUGURU, "in/a.png")
    os.utime("in/b.png", (0, 0))
    Path("in/c.png").unlink()
    Path("in/d.png").rename("e.png")
    assert "1 read now, 2 unchanged" in run("digitize", "e.png", "in", "-o", "in/out").out
    assert [r["source"]["file"] for r in records("in/out")] == ["e.png", "in/a.png", "in/b.png"]
    assert puzzles("in/out") == list(map(printed, [OTHER, SUGURU, OTHER]))
    assert sorted(os.listdir("in/out/solved")) == [f"{name}.solved.jpg" for name in "abe"]  # noqa: PTH208
    Path("in/out/solved/b.solved.jpg").unlink()
    assert "1 read now, 1 unchanged" in run("digitize", "./in", "-o", "in/out").out
    assert len(records("in/out")) == 3
    assert "2 read now" in run("digitize", "in", "-o", "in/out", "--kind", "suguru").out


def test_a_moved_folder_is_not_read_again_nor_are_our_own_pictures(run):
    save(OTHER, "in/a.png")
    run("digitize", "in", "-o", "out")
    Path("in").rename("shelf")
    assert run("solve", "shelf/a.png", "-o", "shelf").code == 0
    assert "0 read now, 1 unchanged" in run("digitize", "shelf", "-o", "out").out
    assert [each["source"]["file"] for each in records()] == ["shelf/a.png"]
    assert Path("out/solved/a.solved.jpg").exists()
    save(SUGURU, "shelf/not yet.solved.png")
    assert "1 read now, 1 unchanged" in run("digitize", "shelf", "-o", "out").out


def test_a_typed_file_counts_once_however_long(run):
    Path("many.txt").write_text(write_text(SUDOKU) * 60)  # It is read in three parts.
    for work in ("1 read now.", "0 read now, 1 unchanged."):
        assert work in run("digitize", "many.txt", "-o", "out").out


def test_a_damaged_store_says_how_to_go_on(collection, run):
    Path("out/.puzzlelens/readings.sqlite").write_bytes(b"noise" * 500)
    result = run("digitize", "in", "-o", "out")
    assert (result.code, "readings.sqlite is damaged: delete it" in result.err) == (3, True)


def test_the_pages_of_a_tiff_can_be_added_a_few_at_a_time(run):
    first, *rest = (Image.fromarray(scan(each, cell=30)) for each in (OTHER, SUDOKU, SUGURU))
    first.save("book.tif", save_all=True, append_images=rest, compression="tiff_lzw")
    assert "1 read now" in run("digitize", "book.tif", "--pages", "3", "-o", "out").out
    assert "2 read now, 1 unchanged" in run("digitize", "book.tif", "-o", "out").out
    assert puzzles() == list(map(printed, [OTHER, SUDOKU, SUGURU]))
    assert [each["source"]["page"] for each in records()] == [1, 2, 3]


def test_typed_puzzles_are_taken_up_to_a_fault(run):
    Path("typed.txt").write_text(write_text(JIGSAW) + "\nsudoku\n1 2 3 4\n1 2\n1 2 3 4\n1 2 3 4\n")
    for _ in range(2):
        result = run("digitize", "-", "typed.txt", "-o", "out", stdin=write_text(OTHER).encode())
        assert (result.code, puzzles()) == (3, [printed(OTHER), printed(JIGSAW)])
        assert "typed.txt: line 18" in result.err


def test_a_bad_input_costs_only_itself(run):
    save(OTHER, "in/good.png")
    Path("in/cut.png").write_bytes(Path("in/good.png").read_bytes()[:300])
    Path("in/empty.jpg").touch()
    locked = Canvas("in/locked.pdf", encrypt=StandardEncryption("secret"))
    locked.showPage()
    locked.save()
    result = run("digitize", "in", "gone.pdf", "-o", "out")
    faults = {r["source"]["file"]: r["error"]["message"] for r in records() if "error" in r}
    assert list(faults) == ["gone.pdf", "in/cut.png", "in/empty.jpg", "in/locked.pdf"]
    assert "password" in faults["in/locked.pdf"]
    for name, cause in faults.items():
        assert f"{name}: {cause}" in result.err
        assert f"{name}: {cause}" in Page().text
    assert (result.code, puzzles()) == (3, [printed(OTHER)])
    assert run("digitize", "in/good.png", "-o", "out").code == 0
    assert len(records()) == 1


def test_inputs_and_strangers_files_are_never_overwritten(collection, run):
    Path("mine").mkdir()
    Path("mine/report.html").write_text("mine")
    before = outputs()
    assert run("digitize", "in", "-o", "mine").code == 2
    assert run("digitize", "out/puzzles.jsonl", "-o", "out").code == 2
    assert run("digitize", "out/solved", "-o", "out").code == 2
    assert "cannot write to mine/report.html" in run("digitize", "in", "-o", "mine/report.html").err
    assert (Path("mine/report.html").read_text(), outputs()) == ("mine", before)


def test_a_second_run_is_turned_away_while_one_is_at_work(run, monkeypatch):
    def meanwhile(*_):
        results.append(run("digitize", "in", "-o", "out"))
        raise NoGridError("no puzzle grid found")

    results = []
    save(OTHER, "in/a.png")
    read_with(monkeypatch, meanwhile)
    run("digitize", "in", "-o", "out")
    (result,) = results
    assert (result.code, "in use by another run" in result.err) == (3, True)


def test_a_full_disk_stops_the_run_and_the_next_goes_on(run, monkeypatch):
    save(OTHER, "in/a.png")
    save(SUGURU, "in/b.png")

    def put_in_place(draft, path, really=Path.replace):
        if path.name == "b.solved.jpg":
            raise OSError(errno.ENOSPC, "No space left on device")
        really(draft, path)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", put_in_place)
        assert run("digitize", "in", "-o", "out").code == 3
    assert "1 read now, 1 unchanged" in run("digitize", "in", "-o", "out").out
    assert puzzles() == [printed(OTHER), printed(SUGURU)]


def test_ctrl_c_and_a_kill_lose_and_double_nothing(collection):
    unbroken = outputs()
    shutil.rmtree("out")
    for send, number, crops in ((os.killpg, signal.SIGINT, 1), (os.kill, signal.SIGKILL, 4)):
        process = subprocess.Popen(
            [*COMMAND, "--jobs", "1"], stderr=subprocess.PIPE, text=True, start_new_session=True
        )
        while len(list(Path("out/crops").glob("*.jpg"))) < crops and process.poll() is None:
            time.sleep(0.005)
        send(process.pid, number)
        # This also waits for the workers, which hold the pipe open.
        assert "Traceback" not in process.communicate()[1]
        assert process.returncode in (130, -signal.SIGKILL)
    digitize("in")
    assert outputs() == unbroken


def test_a_correction_by_hand_is_applied_kept_and_taken_back(collection, run):
    before, id = outputs(), collection.entries()[0].id
    correction = Path(f"out/corrections/{id}.txt")
    correction.write_bytes(b"\xef\xbb\xbf" + write_text(SUDOKU).replace("\n", "\r\n").encode())
    for _ in range(2):
        assert run("digitize", "in", "-o", "out").code == 0
        record = records()[6]
        assert (record["id"], record["corrected"], record["review"]) == (id, True, False)
        assert solution(record) == solve(SUDOKU).solution
        assert record["duplicate_of"] == records()[2]["source"]
    picture = Path("out/solved/page9.solved.jpg")
    assert picture.read_bytes() != before[picture]
    correction.unlink()
    run("digitize", "in", "-o", "out")
    assert outputs() == before


def test_a_faulty_or_stray_correction_is_reported(collection, run):
    id = records()[0]["id"]
    Path(f"out/corrections/{id}.txt").write_text("sudoku\n1 2 3 4\n1 2\n1 2 3 4\n1 2 3 4\n")
    Path("out/corrections/abc.txt").write_text("not a puzzle")
    result = run("digitize", "in", "-o", "out")
    assert (result.code, records()[0]["review"]) == (3, True)
    assert f"corrections/{id}.txt: line 3" in result.err
    assert "corrections/abc.txt: this correction is not used" in result.err


def test_a_correction_follows_its_page_and_never_lands_on_another(run):
    save(OTHER, "in/a.png")
    run("digitize", "in", "-o", "out")
    Collection(Path("out")).correct(records()[0]["id"], replace(SUDOKU, title="Mine"))
    Image.open("in/a.png").save("in/b.bmp")
    save(SUGURU, "in/a.png")
    run("digitize", "in", "-o", "out")
    assert puzzles() == [printed(SUGURU), printed(SUDOKU)]
    assert records()[1]["title"] == "Mine"


def test_the_review_lists_doubts_first_and_gives_aligned_crops(collection):
    entries = collection.entries()
    assert [each.doubtful for each in entries] == [True] + [False] * 7
    assert [each.record for each in entries[1:7]] == records()[:6]
    crop = np.array(Image.open(io.BytesIO(collection.crop(entries[1].id))).convert("L"))
    rows, cols = entries[1].crop_size
    cell = crop.shape[0] / (rows + 2 * CROP_MARGIN)
    near, far = round(CROP_MARGIN * cell), round((cols + CROP_MARGIN) * cell)
    assert crop[near, near:far].max() < 100 and crop[near:-near, far].max() < 100
    assert crop[0].min() > 200 or crop[-1].min() > 200


def test_the_review_saves_confirmations_and_dismissals(collection, run):
    doubtful, sound = collection.entries()[:2]
    assert collection.correct(doubtful.id, None).dismissed
    assert collection.correct(sound.id, SUGURU).record["title"] == "No. 1"
    assert printed(AMBIGUOUS) not in puzzles()
    assert "Not puzzles (1)" in Page().text
    assert not Path("out/solved/page9.solved.jpg").exists()
    saved = outputs()
    assert run("digitize", "in", "-o", "out").code == 0
    assert outputs() == saved


def test_the_review_refuses_other_folders_and_ids(collection):
    with pytest.raises(PuzzleLensError, match="in is not a digitized collection"):
        Collection(Path("in"))
    with pytest.raises(UnknownReadingError):
        collection.crop("../solved/page9.solved")
    with pytest.raises(UnknownReadingError):
        collection.correct("0123456789ab", None)
    assert not any(Path("out/corrections").iterdir())


@pytest.mark.parametrize(
    "command",
    [
        ["solve"],
        ["convert", "--to", "text"],
        ["convert", "--to", "text", "--no-check"],
        ["print", "-o", "again.pdf"],
        ["hint"],
    ],
)
def test_a_doubtful_record_stays_doubtful_in_other_commands(collection, run, command):
    doubt = {"what": "given", "cell": [0, 1], "read": 2, "or": 3}
    record = records()[0] | {"review": True, "doubts": [doubt, doubt | {"cell": [9, 9]}, 7]}
    result = run(*command, "-", stdin=json.dumps(record).encode())
    assert (result.code, "review" in result.out + result.err) == (1, True)
    (again,) = run("convert", "-", "--to", "json", stdin=json.dumps(record).encode()).records
    assert (again["review"], again["doubts"]) == (True, [doubt])


def test_answer_grids_are_not_passed_on_as_puzzles(collection, run):
    result = run("convert", "out/puzzles.jsonl", "--to", "sudokupad")
    assert len(result.out.splitlines()) == 5


def test_a_grid_that_was_turned_down_is_told_from_a_page_without_one(run, monkeypatch):
    def refuse(picture, _):
        raise NoGridError("none: at all" if picture.width == 50 else "no", picture.width == 60)

    read_with(monkeypatch, refuse)
    for side in (50, 60):
        Image.new("L", (side, side), 255).save(f"{side}.png")
    result = run("digitize", "50.png", "60.png", "-o", "out")
    assert "2 pages without a puzzle, 1 with a grid that was not read" in result.out
    assert Page().text.index("60.png") < Page().text.index("50.png")
