"""A person at the helper page: with a finger on a phone, or with a mouse at a desk."""

import json
import os
import shutil
from contextlib import contextmanager
from pathlib import Path
from time import time

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import PATIENCE

from puzzlelens.formats.native import puzzle_fields

SCREENS = {
    "phone": {"viewport": {"width": 360, "height": 560}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}
only_phone = pytest.mark.parametrize("user", ["phone"], indirect=True)
only_desktop = pytest.mark.parametrize("user", ["desktop"], indirect=True)

expect.set_options(timeout=PATIENCE * 1000 / 4)

# The shell draws no window around the page, and so takes less time.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")


@contextmanager
def chromium():
    path = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    # Without a graphics card, drawing directly is far cheaper than emulating one.
    options = {"executable_path": path, "args": ["--disable-gpu"]}
    with sync_playwright() as playwright, playwright.chromium.launch(**options) as browser:
        yield browser


class User:
    """One tab serves many tests, since opening it takes longer than most of them."""

    def __init__(self, browser, screen, context=None):
        self.page = page = (context or browser.new_context(**SCREENS[screen])).new_page()
        self.screen, self.touches, self.faults = screen, screen == "phone", []
        self.chip = page.locator(".chip")
        self._devtools = page.context.new_cdp_session(page)
        page.set_default_timeout(PATIENCE * 1000 / 4)
        page.on("pageerror", lambda error: self.faults.append(error.message))
        page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))

    @contextmanager
    def visiting(self, link):
        """As for the first time. A request to another site would be an error in the console too."""
        page, origin = self.page, link.rpartition("/")[0]
        page.goto("about:blank")
        kept = {"origin": origin, "storageTypes": "local_storage,indexeddb"}
        self._devtools.send("Storage.clearDataForOrigin", kept)
        self.faults.clear()
        page.goto(link)
        self.sees("Start from a photo")
        yield self
        assert self.faults == []
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    @contextmanager
    def second_tab(self):
        other = User(None, self.screen, self.page.context)
        with other.page:
            other.page.goto(self.page.url)
            yield other
        assert other.faults == []

    def forgive(self, text):
        """Errors in the console that the test has caused on purpose."""
        self.faults[:] = [fault for fault in self.faults if text not in fault]

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def press(self, *names):
        for name in names:
            self.hit(self.button(name))

    def hit(self, element):
        element.tap() if self.touches else element.click()

    def go(self, view):
        self.hit(self.page.get_by_role("navigation").get_by_role("link", name=view))
        self.page.locator("main:not([inert])").wait_for()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def types_at_once(self, figures, shift=False):
        """Both keys bear one time, so that a slow machine does not make two digits of them."""
        event = {"type": "keyDown", "timestamp": time()}
        for figure in figures:
            shifted = {"key": ")!@#$%^&*("[int(figure)], "code": f"Digit{figure}", "modifiers": 8}
            self._devtools.send(
                "Input.dispatchKeyEvent", event | (shifted if shift else {"key": figure})
            )

    def sees(self, text):
        """`wait_for` looks again sooner than `expect` does, which adds up."""
        self.page.get_by_text(text).first.wait_for()

    def is_told(self, verdict):
        self.chip.get_by_text(verdict, exact=True).wait_for()

    def choose(self, name, data, button="Choose a file"):
        with self.page.expect_file_chooser() as asking:
            self.press(button)
        asking.value.set_files({"name": name, "mimeType": "", "buffer": data})

    def drop(self, text, name="game.json"):
        """With no name, the text is pasted."""
        script = """([text, name]) => {
            const data = new DataTransfer();
            if (name) data.items.add(new File([text], name));
            else data.setData("text/plain", text);
            const init = {bubbles: true, clipboardData: data, dataTransfer: data};
            const event = name ? new DragEvent("drop", init) : new ClipboardEvent("paste", init);
            document.body.dispatchEvent(event);
        }"""
        self.page.evaluate(script, [text, name])

    def play(self, puzzle, **more):
        self.choose("game.json", json.dumps(puzzle_fields(puzzle) | more).encode())
        self.sees(" to go")
        self.settle()

    def settle(self):
        """Waits until the engine has answered for the position on the board."""
        self.page.locator(".workbench[aria-busy=false]").wait_for()

    def download(self, element):
        with self.page.expect_download() as saving:
            self.hit(element)
        return saving.value.suggested_filename, Path(saving.value.path()).read_bytes()

    def on_screen(self, *points):
        """Each is across and down from the grid's corner, in cells."""
        script = """(board, points) => {
            board.parentElement.scrollIntoView({block: "nearest"});
            const place = ([x, y]) => new DOMPoint(100 * x, 100 * y);
            const shown = points.map((at) => place(at).matrixTransform(board.getScreenCTM()));
            return shown.map(({x, y}) => [x, y]);
        }"""
        return self.page.locator(".viewport .board").evaluate(script, [[*at] for at in points])

    def tap(self, point):
        (at,) = self.on_screen(point)
        self.page.touchscreen.tap(*at) if self.touches else self.page.mouse.click(*at)

    def tap_again(self, point):
        """Not so soon that it makes a double tap."""
        self.page.wait_for_timeout(450)
        self.tap(point)

    def enter(self, cell, digit):
        self.tap((cell[1] + 0.5, cell[0] + 0.83))  # Clear of the options and of the lines.
        self.press(str(digit)) if self.touches else self.keys(str(digit))

    def drag(self, places):
        """Through these points of the screen."""
        if self.touches:
            self.touch("Start", places[0])
            for place in places[1:]:
                self.touch("Move", place)
            # A finger lifted at speed is a fling, and Chromium spends the next tap on stopping it.
            self.page.wait_for_timeout(100)
            self.touch("End")
        else:
            self.page.mouse.move(*places[0])
            self.page.mouse.down()
            for place in places[1:]:
                self.page.mouse.move(*place)
            self.page.mouse.up()

    def hold(self, point, until):
        """A right click, or a finger that stays down until the `until` element shows."""
        (at,) = self.on_screen(point)
        self.touch("Start", at) if self.touches else self.page.mouse.click(*at, button="right")
        until.wait_for(state="attached")
        if self.touches:
            self.touch("End")

    def touch(self, phase, *places):
        fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(places)]
        event = {"type": f"touch{phase}", "touchPoints": fingers}
        self._devtools.send("Input.dispatchTouchEvent", event)

    def signs(self, kind):
        """The (row, col, digit) of each sign of this class on the board."""
        script = """(signs) => signs.map((sign) => [
            ...["y", "x"].map((axis) => Math.floor(sign.getAttribute(axis) / 100)),
            Number(sign.textContent),
        ])"""
        found = self.page.locator(f".viewport text.{kind}:not(.clue)").evaluate_all(script)
        return set(map(tuple, found))


def filled(grid):
    return {(r, c, digit) for r, line in enumerate(grid) for c, digit in enumerate(line) if digit}
