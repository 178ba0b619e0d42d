"""The fixtures of this folder, which uses none from further up."""

import io
import runpy
import sys

import pytest

from .doors import Result, serving


@pytest.fixture
def run(tmp_path, monkeypatch, capfdbinary):
    """`python -m puzzlelens` in an empty folder. It runs in this process, which is quicker."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["puzzlelens", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        code = 0
        try:
            runpy.run_module("puzzlelens", run_name="__main__")
        except SystemExit as ending:
            code = ending.code or 0
        out, err = capfdbinary.readouterr()
        return Result(code, out, err.decode(errors="replace"))

    return run


@pytest.fixture(scope="package")
def http():
    with serving() as http:
        yield http
