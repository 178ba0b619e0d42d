"""The illustrated techniques, in the docs and on the helper page."""

import re

from puzzlelens.engine.tutor import TECHNIQUES
from tools.techniques import documents


def test_each_technique_has_a_picture_that_shows_its_result():
    made = {path.name: text for path, text in documents()}
    for technique in TECHNIQUES:
        assert f"(techniques/{technique}.svg)" in made["techniques.md"]
        assert f'id="{technique}"' in made["techniques.html"]
        assert re.search('class="(wrong frame|solution)', made[f"{technique}.svg"])


def test_the_files_are_current():
    stale = [path.name for path, text in documents() if path.read_text("utf-8") != text]
    assert not stale, "run python -m tools.techniques"
