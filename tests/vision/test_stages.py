"""The stages of the reader import one way."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

from puzzlelens import vision

FOLDER = Path(vision.__file__).parent
STAGES = ("networks", "picture", "grid", "evidence", "interpret", "overlay", "titles")


def imported_parts(stage):
    """The folders and files of `vision/` that a stage imports."""
    for path in (FOLDER / stage).glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                name = "." * node.level + (node.module or "")
                module = resolve_name(name, f"puzzlelens.vision.{stage}")
                for parts in (f"{module}.{alias.name}".split(".") for alias in node.names):
                    if parts[1] == "vision":
                        yield parts[2]


def test_every_folder_is_a_stage():
    assert {path.parent.name for path in FOLDER.glob("*/*.py")} == set(STAGES)


@pytest.mark.parametrize("stage", STAGES)
def test_no_stage_imports_a_later_one(stage):
    later = {*STAGES[STAGES.index(stage) + 1 :], "read"}
    assert not later.intersection(imported_parts(stage))


def test_imports_between_stages_are_seen():
    assert {"picture", "networks"} <= set(imported_parts("grid"))
