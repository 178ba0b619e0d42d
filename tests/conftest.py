"""The command line, run in this process in an empty folder; and the helper page in a browser."""

import io
import json
import os
import shutil
import signal
import sys
from dataclasses import dataclass

import pytest
from browsing import SCREENS, User
from playwright.sync_api import sync_playwright
from serving import serving

from puzzlelens import cli

# A background job ignores Ctrl-C, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["puzzlelens", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as ending:
            cli.main()
        return Result(ending.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def server():
    with serving() as server:
        yield server
        assert server.stop() == ""


@pytest.fixture(scope="module")
def users():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    # Without a graphics card, drawing directly is far cheaper than emulating one.
    options = {"executable_path": path, "args": ["--disable-gpu"]}
    with sync_playwright() as playwright, playwright.chromium.launch(**options) as browser:
        yield {screen: User(browser, screen) for screen in SCREENS}


@pytest.fixture(params=SCREENS)
def user(request, users, server):
    with users[request.param].visiting(server.link) as user:
        yield user
