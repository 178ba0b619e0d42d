"""Other people's machines: a spoiled installation, and Windows."""

import io
import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytesseract
import pytest
from pictures import FIXTURES, assert_reads, scan

from puzzlelens import PuzzleLensError, generate
from puzzlelens.drawing import typeface
from puzzlelens.drawing.pdf import PrintSheets
from puzzlelens.vision import networks

SHARES = [None, 0, 0.001, 0.5, 0.99]


def spoiled(original, copy, share):
    """This share of the file, or no file."""
    copy.parent.mkdir(exist_ok=True)
    if share is not None:
        data = original.read_bytes()
        copy.write_bytes(data[: int(share * len(data))])
    return copy


@pytest.mark.parametrize("share", SHARES)
def test_a_missing_or_cut_network_is_named(share, tmp_path, monkeypatch, capfd):
    spoiled(networks.FOLDER / "layers.onnx", tmp_path / "layers.onnx", share)
    monkeypatch.setattr(networks, "FOLDER", tmp_path)
    with pytest.raises(PuzzleLensError, match=r"layers\.onnx is missing or damaged"):
        networks.run("layers", np.zeros(1))
    assert capfd.readouterr().err == ""


def test_reading_a_picture_stores_no_telemetry(tmp_path):
    code = "import sys, puzzlelens; puzzlelens.read(sys.argv[1])"
    folders = dict.fromkeys(("HOME", "TMPDIR", "XDG_CACHE_HOME"), str(tmp_path))
    env = {name: value for name, value in os.environ.items() if "ORT_" not in name} | folders
    subprocess.run([sys.executable, "-c", code, FIXTURES / "killer.jpg"], env=env, check=True)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("share", SHARES)
def test_a_missing_or_cut_font_is_named(share, tmp_path, monkeypatch):
    font = spoiled(typeface.FONT, tmp_path / "roboto.ttf", share)
    monkeypatch.setattr(typeface, "FONT", font)
    typeface.font_of.cache_clear()
    for use in (
        lambda: typeface.text_width("5"),
        lambda: PrintSheets(io.BytesIO(), 4, "a4"),
    ):
        with pytest.raises(PuzzleLensError, match=r"roboto\.ttf is missing or damaged"):
            use()


@pytest.mark.skipif(
    not shutil.which("tesseract") and not os.environ.get("CI"), reason="Tesseract is not installed"
)
def test_tesseract_reads_where_pytesseract_splits_options_as_on_windows(monkeypatch):
    monkeypatch.setenv("OMP_THREAD_LIMIT", "1")
    monkeypatch.setattr(pytesseract.pytesseract, "sys", SimpleNamespace(platform="win32"))
    puzzle = generate("sudoku", 9, 9, seed=1)
    assert_reads(scan(puzzle, cell=48), puzzle, ocr="tesseract")
