"""A browser with a phone's tab and a desktop's."""

import os
import shutil

import pytest
from browsing import SCREENS, User
from playwright.sync_api import sync_playwright

# The shell draws no window around the page, and so takes less time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser")


# Not for the whole run: other tests start Playwright too, and a thread holds only one.
@pytest.fixture(scope="package")
def users():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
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
