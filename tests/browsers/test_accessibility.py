"""axe-core over each screen and dialog, on a light phone and a dark desktop."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import User, chromium
from numpy import asarray
from page_examples import SUGURU, read_as
from pictures import FIXTURES
from PIL import Image
from serving import serving

LOOKS = {"phone": "light", "desktop": "dark"}
DOUBT = {"what": "given", "cell": [0, 0], "read": SUGURU.givens[0][0], "or": 5}


@pytest.fixture(scope="module")
def link(collection):
    with serving(collection) as server:
        yield server.link


@pytest.fixture(params=LOOKS)
def user(request, link):
    with chromium() as browser, User(browser, request.param).visiting(link) as user:
        user.page.emulate_media(color_scheme=LOOKS[request.param])
        yield user


def serious_findings(page):
    page.wait_for_function(
        "() => !document.querySelector('[aria-busy=true], dialog.busy, [inert]')"
    )
    return [
        f"{rule['id']}: {node['html'][:100]}: {node['failureSummary']}"
        for rule in Axe().run(page).response["violations"]
        if rule["impact"] in ("serious", "critical")
        for node in rule["nodes"]
    ]


def dialog(user, opener):
    user.press(opener)
    user.page.locator("dialog:not(.busy)").wait_for()
    yield opener
    user.keys("Escape")


def screens(user, collection):
    """Leads through them, and names each while it is shown."""
    page, link = user.page, user.page.url
    yield "start"
    yield from dialog(user, "New puzzle")
    photo = asarray(Image.open(FIXTURES / "suguru_newspaper.jpg"))
    read_as(user, photo, review=True, doubts=[DOUBT])
    yield "photo"
    for opener in ("Solution on photo", "Export", "Lesson or picture"):
        yield from dialog(user, opener)
    user.press("Add to print", "Adjust corners")
    page.locator(".handle").first.wait_for()
    yield "corners"
    page.go_back()
    user.press("Not a puzzle")
    user.press("Undo")
    yield "pick"
    user.go("Start")
    user.play(SUGURU)
    user.press("Store", "Options", "Hint")
    page.locator(".reason").wait_for()
    yield "play"
    user.go("Print")
    yield "print"
    user.go("Draw")
    for kind, tool in (("suguru", "Lines"), ("kenken", "Cages"), ("kakuro", "Sums")):
        user.press("Givens")
        page.get_by_label("Kind").select_option(kind)
        user.press(tool)
        yield f"draw {tool}"
    user.go("Start")
    yield "shelves"
    user.go("Library")
    user.press("Select page")
    page.locator(".filters details").evaluate("(details) => details.open = true")
    yield "library"
    yield from dialog(user, "Book of 3 selected")
    user.hit(page.locator(".tile", has_text="Cover"))
    yield "a puzzle of the library"
    user.press("Review")
    user.sees("Save and go on")
    yield "review"
    for url in (f"{link.partition('#')[0]}techniques.html", (collection / "report.html").as_uri()):
        page.goto(url)
        yield url


def test_no_screen_has_a_serious_finding(user, collection):
    found = [
        f"{screen}: {finding}"
        for screen in screens(user, collection)
        for finding in serious_findings(user.page)
    ]
    assert not found, "\n".join(found)
    user.page.evaluate("document.body.append(document.createElement('button'))")
    assert "button-name" in serious_findings(user.page)[0]
