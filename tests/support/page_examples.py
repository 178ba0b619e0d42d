"""What the helper page's tests share. Each of them also fails on an error in the console."""

import io
import json

import numpy as np
from browsing import filled
from pictures import fixture_puzzle
from PIL import Image

import puzzlelens

SUGURU = fixture_puzzle("suguru_newspaper.jpg")
SOLUTION = puzzlelens.solve(SUGURU).solution
TO_FILL = sorted(filled(SOLUTION) - filled(SUGURU.givens))


def read_as(user, pixels, **changes):
    """Opens the picture, with these changes to each record that is read from it."""

    def changed(route):
        records = route.fetch(post_data=data).json()["records"]
        route.fulfill(json={"records": [record | changes for record in records]})

    # Which cells a poor photo leaves in doubt would change with each training of the networks.
    data = png(pixels)
    with user.page.route("**/api/read*", changed):
        user.choose("clear.png", data)
        user.page.locator(".verdict[aria-busy=false]").wait_for(state="attached")


def png(pixels):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=1)
    return file.getvalue()


def middle(ends):
    return np.mean(ends, axis=0).tolist()


def saved_game(user):
    return json.loads(user.download(user.button("Save game"))[1])
