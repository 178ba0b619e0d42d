"""The manual's links lead somewhere, its puzzles solve, and its reference is complete."""

import re
from pathlib import Path

import click
import pytest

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
