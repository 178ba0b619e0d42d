"""A browser with a phone's tab and a desktop's."""

import os
import shutil

import pytest
from browsing import SCREENS, User
from playwright.sync_api import sync_playwright


# Not for the whole run: other tests start Playwright too, and a thread holds only one.
@pytest.fixture(scope="package")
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
