"""A small collection: a photo, an answer grid, a puzzle with no single solution, and a KenKen."""

import json
import shutil
from dataclasses import replace

import pytest
from page_examples import SOLUTION, SUGURU
from pictures import FIXTURES

from puzzlelens import Puzzle, generate
from puzzlelens.formats import puzzle_fields
from puzzlelens.jobs import digitize

TYPED = [
    replace(SUGURU, givens=SOLUTION),
    Puzzle("sudoku", [[0] * 4] * 4, title="Cover"),
    replace(generate("kenken", 4, 4, seed=1), title="Winter"),
]


@pytest.fixture(scope="session")
def collection(tmp_path_factory):
    folder = tmp_path_factory.mktemp("collection")
    (typed := folder / "typed.json").write_text(json.dumps([*map(puzzle_fields, TYPED)]))
    photo = shutil.copy(FIXTURES / "suguru_newspaper.jpg", folder)
    return digitize.run([str(photo), str(typed)], folder / "box", digitize.Options()).path
