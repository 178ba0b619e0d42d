"""The manual's links lead somewhere, its examples run, and its reference is complete."""

import doctest
import re
import shutil
from pathlib import Path

import click
import pytest
from click.testing import CliRunner
from pictures import FIXTURES
from shelves import work_in_turn

import puzzlelens
from puzzlelens.cli import app
from puzzlelens.engine import KINDS
from puzzlelens.formats import WRITERS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), (file, anchor)


def test_each_typed_example_has_one_solution():
    examples = text_of(ROOT / "docs/typing.md").split("```")[1::2]
    puzzles = [example for example in examples if example.startswith("\n")]
    assert len(puzzles) >= 4
    for puzzle in puzzles:
        assert [each.outcome.status for each in puzzlelens.read(puzzle.encode())] == ["unique"]


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    work_in_turn(monkeypatch)
    shutil.copy(FIXTURES / "sudoku_half_solved.jpg", "photo.jpg")
    blocks = [
        b for page in PAGES for b in re.findall(r"```py\w*\n(.*?)```", text_of(page), re.DOTALL)
    ]
    assert all(block.startswith(">>> ") for block in blocks)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, "docs", None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (result.failed, result.attempted > 20) == (0, True)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ex", "plain,explain"),
        ("solve --cr", "plain,--crop"),
        ("solve ph", "file,ph"),
        ("hint x -o a", "file,a"),
        ("generate kil", "plain,killer"),
    ],
)
def test_the_shell_completes_as_the_reference_says(typed, offered):
    (variable,) = set(re.findall(r"_\w+_COMPLETE", text_of(ROOT / "docs/reference.md")))
    words = {"COMP_WORDS": f"puzzlelens {typed}", "COMP_CWORD": str(len(typed.split()))}
    result = CliRunner().invoke(
        app, env=words | {variable: "bash_complete"}, prog_name="puzzlelens"
    )
    assert result.output.split() == [offered]


def test_the_reference_names_every_option_kind_format_and_public_name():
    code = " ".join(re.findall(r"`([^`\n]+)`", text_of(ROOT / "docs/reference.md")))
    words = set(re.findall(r"[\w-]+", code))
    options = {
        option.opts[0]
        for command in app.commands.values()
        for option in command.params
        if isinstance(option, click.Option)
    }
    assert {*app.commands, *options, *KINDS, *WRITERS, *puzzlelens.__all__} - words == set()
