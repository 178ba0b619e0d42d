"""`explain`, `analyze` and `generate` by grade or technique: text, records and the HTML page."""

import re
import subprocess
import sys
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest
from games import EASY, EMPTY_CELLS, LINE, SOLUTION, files, graded, typed

import puzzlelens
from puzzlelens import cli
from puzzlelens.engine.tutor import LABELS, Position, Step
from puzzlelens.formats.steps import passages, step_record, steps_text
from puzzlelens.jobs import explain as explained
from puzzlelens.jobs.lesson import page as lesson_page

SEVERAL = LINE[:9] + "." * 72
START, END = Step("trial", "Start", "Suppose.", ""), Step("trial", "End", "Stuck.", "")
SINGLE = Step("naked-single", "Single", "Forced.", "")
INNER = Step("trial", "Trial", "The inner trial.", "", steps=(START, SINGLE, SINGLE, END))
NESTED = Step("trial", "Nested Trial", "The outer trial.", "", steps=(START, INNER, END))


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.text += data

    def values(self, *names):
        return {value for name, value in self.attributes if name in names}


def test_the_steps_of_the_record_lead_to_the_solution(run):
    puzzle = graded("suguru", 6, "expert")
    result = run("explain", typed(puzzle), "--json")
    (record,) = result.records
    digits = np.array(puzzle.givens)
    for row, col, digit in (each for step in record["steps"] for each in step["placements"]):
        digits[row, col] += digit
    assert (result.code, record["complete"]) == (0, True)
    assert np.array_equal(digits, puzzlelens.solve(puzzle).solution)
    link = next(step for step in record["steps"] if "links" in step)["links"][0]
    assert (set(link), set(link["to"])) == ({"from", "to", "strong"}, {"cells", "digit"})


def test_text_folds_runs_of_singles(run):
    count = len(EMPTY_CELLS)
    folded = run("explain", LINE).out
    assert f"1–{count}. {count} singles" in folded
    assert all(f"r{r + 1}c{c + 1}={SOLUTION[r][c]}" in folded for r, c in EMPTY_CELLS)
    assert run("explain", LINE, "--unfold").out.count(" Single: ") == count


def test_only_neighbouring_singles_are_folded():
    single, other = Step("naked-single", "", "", ""), Step("fish", "", "", "")
    path = [single, single, other, other, single, other, single, single, single]
    assert [each.numbers for each in passages(path)] == ["1–2", "3", "4", "5", "6", "7–9"]


def test_trials_nest_in_text_and_records():
    folded, unfolded = (steps_text(EASY, [NESTED], fold) for fold in (True, False))
    assert folded == [
        "Nested Trial: The outer trial.",
        "    1. Start: Suppose.",
        "    2. Trial: The inner trial.",
        "    3. End: Stuck.",
    ]
    assert unfolded[:5] == [*folded[:3], "        1. Start: Suppose.", "        2. Single: Forced."]
    assert step_record(NESTED)["steps"][1]["steps"][3]["text"] == "Stuck."


def test_the_page_is_self_contained_and_gives_every_reason(run):
    puzzle = graded("suguru", 6, "expert")
    steps = puzzlelens.explain(puzzle).steps
    assert run("explain", typed(puzzle), "-o", "path.html").code == 0
    markup = Path("path.html").read_text(encoding="utf-8")
    page = Page(markup)
    assert all(step.text in page.text for step in steps)
    runs = sum(passage.is_run for passage in passages(steps))
    assert page.tags.count("figure") == 1 + len(steps) + runs
    targets = {name.removeprefix("#") for name in page.values("href", "src", "for")}
    assert targets == page.values("id")
    assert page.values("for") == {"all", *(f"s1-{n}" for n in range(len(steps) + 1))}
    assert not re.search(r"<script|url\(|@import", markup)
    assert len(markup.encode()) < 6000 + 3000 * page.tags.count("figure")


def test_titles_names_and_symbols_stay_text(run):
    puzzle = replace(graded("suguru", 5, "medium"), title="<i>Tom & Jo</i>", symbols="<&\"'>")
    run("explain", typed(puzzle, "<u>\x07.json"), "-o", "path.html")
    page = Page(Path("path.html").read_text(encoding="utf-8"))
    assert "<i>Tom & Jo</i>" in page.text
    assert "<u>\\x07.json" in page.text
    assert all(step.text in page.text for step in puzzlelens.explain(puzzle).steps)
    assert not {"i", "u"} & set(page.tags)


def test_a_file_takes_all_inputs_and_a_folder_one_page_each(run):
    inputs = typed(EASY, "a.json"), "missing.json", SEVERAL
    assert run("explain", *inputs, "-o", "all.html").code == 3
    page = Page(Path("all.html").read_text(encoding="utf-8"))
    assert page.tags.count("article") == 2
    assert "no path to explain" in page.text
    for _ in range(2):
        run("explain", *inputs, "-o", "out/")
    assert files() == ["a.json", "all.html", "out/a.explained.html", "out/puzzle.explained.html"]


def test_a_long_page_is_cut_short_and_says_so(run, monkeypatch):
    monkeypatch.setattr(lesson_page, "MOST_CELLS_DRAWN", 3 * 81)
    monkeypatch.setattr(lesson_page, "MOST_NESTED_PASSAGES", 14)
    page = Page(
        lesson_page.lesson_page("", [lesson_page.Lesson("", Position.of(EASY), (NESTED,) * 9)])
    )
    assert (page.tags.count("figure"), page.text.count("its last picture")) == (3, 1)
    assert (page.text.count("The outer trial."), page.text.count("Forced.")) == (9, 4)
    assert "Left out for length" in page.text

    monkeypatch.setattr(explained, "MOST_PUZZLES", 2)
    result = run("explain", LINE, LINE, LINE, "-o", "all.html")
    assert (result.code, Path("all.html").read_bytes().count(b"<article")) == (3, 2)
    assert "only the first 2" in result.err


@pytest.mark.parametrize(
    ("target", "code", "cause"),
    [
        ("game.html", 2, "overwritten"),
        ("x.png", 2, ".html"),
        ("game.html/x.html", 3, "cannot write"),
    ],
)
def test_a_page_that_cannot_be_written(run, target, code, cause):
    result = run("explain", typed(EASY, "game.html"), "-o", target)
    assert (result.code, result.err.count("\n"), files()) == (code, 1, ["game.html"])
    assert cause in result.err


@pytest.mark.parametrize("command", ["explain", "analyze"])
def test_the_timeout_and_several_solutions_exit_1(run, command):
    for arguments, cause in (
        ([LINE, "--timeout", "1e-9"], "--timeout"),
        ([SEVERAL], "exactly one"),
    ):
        result = run(command, *arguments)
        assert (result.code, cause in result.out) == (1, True)
        (record,) = run(command, *arguments, "--json").records
        assert not record.get("complete") and "grade" not in record


def test_the_analysis_of_a_sudoku(run):
    result = run("analyze", LINE, LINE[::-1], "--json")
    record, turned = result.records
    assert (result.code, record["grade"]["label"]) == (0, "easy")
    assert set(record["grade"]) == {"score", "label", "techniques"}
    assert record["canonical"] == turned["canonical"] == puzzlelens.analyze(EASY).canonical
    out = run("analyze", LINE).out
    for name in ("Band", "Stack"):
        bands = record[f"{name.lower()}s"]
        assert [band["minlex"] for band in bands] == [
            band["minlex"] for band in turned[f"{name.lower()}s"][::-1]
        ]
        assert f"{name} 3: {bands[2]['type']}-matched, {bands[2]['orientation']}" in out


def test_generate_to_a_grade_and_analyze_it(run):
    arguments = "generate", "suguru", "--size", "5x5", "--seed", 3, "--json", "--grade"
    made = run(*arguments, "Medium")
    (record,) = run("analyze", "-", "--json", stdin=made.out.encode()).records
    assert record["grade"] == made.records[0]["grade"]
    assert (record["grade"]["label"], "bands" in record) == ("medium", False)
    assert run(*arguments, "nasty").code == 2
    assert all(label in run("generate", "--help").out for label in LABELS)


def test_generate_for_a_technique(run):
    arguments = "generate", "futoshiki", "--seed", 1, "--json", "--technique"
    made = run(*arguments, "Naked Subset")
    assert (made.records[0]["grade"]["techniques"][-1], made.err) == ("naked-subset", "")
    lacking, both = run(*arguments, "parity"), run(*arguments, "fish", "--grade", "hard")
    assert (lacking.code, both.code, lacking.out, both.out) == (2, 2, "", "")
    assert "inequality" in lacking.err
    assert "not both" in both.err


def test_a_long_search_shows_on_a_terminal_and_leaves_no_trace(run, monkeypatch):
    arguments = "generate", "sudoku", "--size", 4, "--seed", 1, "--grade", "easy"
    monkeypatch.setattr(cli, "QUIET_SECONDS", 0)
    piped = run(*arguments)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    shown = run(*arguments)
    assert (piped.err, piped.out) == ("", shown.out)
    assert re.fullmatch(r"(\rSearching: draft \d+, \d+ s)+\r +\r", shown.err)


def test_the_api_refuses_what_is_no_puzzle():
    for function in (puzzlelens.hint, puzzlelens.explain, puzzlelens.analyze):
        with pytest.raises(TypeError, match="expected a Puzzle or a Reading"):
            function(LINE)


def test_solve_does_not_load_the_tutor():
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules))\n"
    script += "import puzzlelens.__main__"
    loaded = subprocess.check_output([sys.executable, "-c", script, "solve", LINE], text=True)
    assert "puzzlelens.jobs.common.batch" in loaded
    assert not re.search(r"tutor|svg|drawing\.cards|card_places", loaded)
