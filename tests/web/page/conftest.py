"""A browser with a phone's tab and a desktop's."""

import pytest
from browsing import SCREENS, User, chromium


# Not for the whole run: other tests start Playwright too, and a thread holds only one.
@pytest.fixture(scope="package")
def users():
    with chromium() as browser:
        yield {screen: User(browser, screen) for screen in SCREENS}


@pytest.fixture(params=SCREENS)
def user(request, users, server):
    with users[request.param].visiting(server.link) as user:
        yield user
