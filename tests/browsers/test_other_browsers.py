"""The main paths in Firefox, and in WebKit, which is Safari's engine."""

import re

import pillow_heif
import pytest
from browsing import filled
from page_examples import SUGURU, TO_FILL
from pictures import FIXTURES
from PIL import Image
from serving import serving

from .drivers import firefox, patiently, webkit
from .visitor import Visitor

PHOTO = FIXTURES / "suguru_newspaper.jpg"


@pytest.fixture(scope="module", params=[firefox, webkit])
def user(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("home")) as send:
        yield Visitor(send)


@pytest.fixture(scope="module")
def heic(tmp_path_factory):
    path = tmp_path_factory.mktemp("phone") / "IMG_0001.HEIC"
    pillow_heif.from_pillow(Image.open(PHOTO).convert("RGB")).save(path, quality=80)
    return path


@pytest.fixture(scope="module")
def served(collection):
    with serving(collection) as server:
        yield server


def correct_play_and_reload(user, photo):
    given, entry = TO_FILL[:2]
    user.sees("Start from a photo")
    user.fill("input[type=file]:not([capture])", photo)
    user.sees("One solution")
    user.enter(*given)
    user.reload()
    user.sees("One solution")
    assert user.signs("printed") == filled(SUGURU.givens) | {given}
    user.press("Solution on photo")
    drawn = "return document.querySelector('dialog img')?.naturalWidth"
    assert patiently(lambda: user.run(drawn), "the picture") == Image.open(PHOTO).width

    user.press("Close", "Play this puzzle")
    user.sees(f"{len(TO_FILL) - 1} to go")
    user.enter(*entry)
    user.reload()
    user.sees(f"{len(TO_FILL) - 2} to go")
    assert user.signs("entry") == {entry}
    user.press("Undo", "Hint", "Apply")
    user.sees(f"{len(TO_FILL) - 2} to go")


def test_a_photo_is_read_corrected_played_and_reloaded(user, served):
    user.open(served.link)
    correct_play_and_reload(user, PHOTO)


def test_so_is_a_heic_through_the_token_on_an_origin_that_is_not_secure(user, heic):
    with serving("--lan") as server:
        link = re.search(r"or open (\S+)", server.welcome)
        assert link, "this computer needs an address on a network"
        user.open(link[1].partition("?")[0])
        user.sees("the token is missing")
        user.open(link[1])
        assert user.run("return [isSecureContext, location.search]") == [False, ""]
        correct_play_and_reload(user, heic)


def test_a_puzzle_of_the_library_gets_another_cage(user, served):
    user.open(f"{served.link}#library")
    user.sees("3 puzzles")
    user.fill("input[type=search]", "wint")
    user.sees("1 puzzle\n")
    user.press("Winter", among=".tile strong")
    user.press("Play", "Edit puzzle", "Cages")
    user.drag((0.5, 0.5), (3.5, 0.5))
    user.types("24x")
    user.reload()
    user.sees("cage 24× at r1c1")


def test_the_report_works_from_its_folder(user, collection):
    user.open((collection / "report.html").as_uri())
    user.sees("Puzzles (2)")
    crop = "const crop = document.images[0]; crop.scrollIntoView(); return crop.naturalWidth"
    patiently(lambda: user.run(crop), "the crop")
    user.fill("input", "newspaper")
    user.sees("Puzzles (1 of 2)")
