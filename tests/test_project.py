"""The layers, the public API, and the package as it is installed."""

import ast
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest
from pictures import FIXTURES, fixture_puzzle
from PIL import Image

import puzzlelens
from puzzlelens.engine import KINDS

ROOT = Path(__file__).parent.parent
MAY_IMPORT = {
    "api": {"api", "jobs", "vision", "formats", "drawing", "engine"},
    "web": {"web", "jobs", "vision", "formats", "drawing", "engine"},
    "jobs": {"jobs", "vision", "formats", "drawing", "engine"},
    "vision": {"vision", "drawing", "engine"},
    "formats": {"formats", "engine"},
    "drawing": {"drawing", "engine"},
    "engine": {"engine"},
}
DEMO = FIXTURES / "suguru_newspaper.jpg"


def imports(layer, root=ROOT):
    """The project's layers, and the outside packages, that a layer or its subpackages import."""
    inside, outside = set(), set()
    for path in (root / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                outside.update(alias.name.split(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                base = path.relative_to(root).parts[: -node.level] if node.level else ()
                module = [*base, *(node.module.split(".") if node.module else ())]
                firsts = module[:1] or [alias.name for alias in node.names]
                (inside if node.level else outside).update(firsts)
    return inside, outside


def test_imports_are_traced_from_any_depth(tmp_path):
    (tmp_path / "engine" / "deep").mkdir(parents=True)
    lines = "from ..puzzle import a", "from ...vision.mesh import b", "from ... import jobs"
    (tmp_path / "engine" / "deep" / "module.py").write_text("\n".join([*lines, "import cv2"]))
    assert imports("engine", tmp_path) == ({"engine", "vision", "jobs"}, {"cv2"})


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_each_layer_imports_only_those_below_it(layer):
    inside, outside = imports(layer)
    assert layer in inside
    assert inside <= MAY_IMPORT[layer]
    assert not outside & {"puzzlelens", "training", "benchmarks", "torch", "ortools", "click"}


def lines_that_name_a_kind(source):
    constants = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant))
    return sorted({node.lineno for node in constants if node.value in KINDS})


def test_a_kinds_name_is_found_however_it_is_used():
    source = 'a == "kakuro"\nb = "a kakuro"\nmatch c:\n  case "ripple": d = {"suguru": 1}'
    assert lines_that_name_a_kind(source) == [1, 4]


def test_only_the_kinds_know_their_names():
    """A format is excused, since it must say which kinds it holds and what it calls them."""
    paths = [*ROOT.glob("*.py"), *(p for layer in MAY_IMPORT for p in (ROOT / layer).rglob("*.py"))]
    found = {
        str(path.relative_to(ROOT)): lines
        for path in paths
        if not any(map(path.is_relative_to, (ROOT / "engine" / "kinds", ROOT / "formats")))
        and (lines := lines_that_name_a_kind(path.read_text(encoding="utf-8")))
    }
    assert found == {}


def test_the_engine_imports_no_image_library():
    assert imports("engine")[1] - sys.stdlib_module_names == {"pysat"}


def test_every_subpackage_is_listed_for_installing():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = {path.parent for layer in MAY_IMPORT for path in (ROOT / layer).rglob("*.py")}
    assert {".".join(("puzzlelens", *each.relative_to(ROOT).parts)) for each in folders} <= {
        *listed
    }


def test_a_path_bytes_and_an_array_read_alike():
    sources = DEMO, str(DEMO), DEMO.read_bytes(), np.array(Image.open(DEMO))
    assert {puzzlelens.read(source)[0].puzzle for source in sources} == {fixture_puzzle(DEMO.name)}


def test_draw_leaves_the_callers_array_alone():
    array = np.array(Image.open(DEMO))
    before = array.copy()
    drawn = puzzlelens.draw(array, puzzlelens.read(array))
    assert (array == before).all()
    assert (drawn != before).any()


def test_an_error_names_the_file(tmp_path):
    with pytest.raises(puzzlelens.PuzzleLensError, match=r"gone\.jpg: no such file"):
        puzzlelens.read(tmp_path / "gone.jpg")


def test_the_slow_libraries_are_not_loaded_for_a_plain_solve(tmp_path):
    script = f"import sys, puzzlelens; puzzlelens.read({str(DEMO)!r}); print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, text=True
    ).split()
    assert "cv2" in loaded
    assert not {"scipy", "skimage", "pytesseract", "pypdfium2", "pillow_heif"} & set(loaded)


def test_only_serve_loads_the_web_libraries(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "puzzlelens", "read", DEMO]
    log = subprocess.run(command, cwd=tmp_path, text=True, capture_output=True, check=True).stderr
    loaded = {line.split()[-1] for line in log.splitlines()}
    assert "puzzlelens.cli" in loaded
    assert not {"fastapi", "uvicorn", "pydantic"} & loaded


def test_a_wheel_runs_outside_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info"))
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run(
        [*pip, "install", "--no-deps", "--no-compile", "--target", site, source], check=True
    )
    assert not (site / "puzzlelens" / "training").exists()
    static = [
        {path.relative_to(folder) for path in (folder / "web" / "static").rglob("*")}
        for folder in (ROOT, site / "puzzlelens")
    ]
    assert Path("web/static/js/main.js") in static[0] == static[1]
    script = "import puzzlelens.cli as cli; print(cli.__file__); cli.main()"
    output = subprocess.check_output(
        [sys.executable, "-c", script, "solve", DEMO],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
        text=True,
    )
    assert output.startswith(str(site))
    assert (tmp_path / "suguru_newspaper.solved.jpg").exists()
