"""What the release's page left in a browser: three games, a drawing and a print list.

Of the page, these tests know only the addresses `#play`, `#draw` and `#print`, the keys for undo
and redo, that a game is listed by its title, and a word or two in the names of three buttons.
"""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from .doors import FILES, PATIENCE, assert_holds, pdf_pages, printed, stored
from .examples import LETTER

KEPT = json.loads((FILES / "browser/localStorage.json").read_text())
GAMES = {title: stored(f"browser/{title}.json")[0] for title in ("Monday", "Tuesday", "Wednesday")}


@pytest.fixture(scope="module")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    options = {"executable_path": path, "args": ["--disable-gpu"]}
    with sync_playwright() as playwright, playwright.chromium.launch(**options) as browser:
        yield browser


@pytest.fixture
def page(chromium, http):
    origin, faults = str(http.base_url).rstrip("/"), []
    items = [{"name": name, "value": value} for name, value in KEPT.items()]
    state = {"origins": [{"origin": origin, "localStorage": items}]}
    with chromium.new_context(base_url=origin, storage_state=state) as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE * 1000 / 4)
        page.on("pageerror", lambda error: faults.append(error.message))
        yield page
    assert faults == []


def press(page, words):
    """Even if the button is folded away in a menu."""
    name = re.compile(words, re.IGNORECASE)
    page.get_by_role("button", name=name, include_hidden=True).first.dispatch_event("click")


def download(page, words):
    with page.expect_download() as saving:
        press(page, words)
    return Path(saving.value.path()).read_bytes()


def saved_game(page):
    return json.loads(download(page, "save game"))


def test_every_game_goes_on_where_it_was(page):
    page.goto("/#play")
    assert_holds(saved_game(page), GAMES["Wednesday"])
    undo = json.loads(KEPT["puzzlelens.1.game"])
    page.keyboard.press("Control+y")
    assert saved_game(page)["entries"] == undo["future"][-1]["entries"]
    for _ in range(2):
        page.keyboard.press("Control+z")
    assert saved_game(page)["entries"] == undo["past"][-1]["entries"]
    for title in "Monday", "Tuesday":
        page.goto("/")
        page.get_by_text(title).first.dispatch_event("click")
        assert_holds(saved_game(page), GAMES[title])


def test_the_print_list_and_the_drawing_are_there(page):
    page.goto("/#print")
    pages = pdf_pages(download(page, "download pdf"))
    titles = [re.findall("|".join(GAMES), text) for text, _ in pages]
    order = ["Tuesday", "Monday", "Wednesday"]
    assert titles == [order[:2], order[2:], order]
    assert {size for _, size in pages} == {LETTER}
    page.goto("/#draw")
    press(page, "play this")
    assert printed(saved_game(page)) == printed(GAMES["Tuesday"])
