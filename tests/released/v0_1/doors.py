"""The ways in that a user has, and what the tests ask of the records that come out."""

import json
import re
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import numpy as np
import pypdfium2

FILES = Path(__file__).resolve().parent / "files"
PATIENCE = 120  # Seconds. Only a test that has failed already waits this long.


@dataclass
class Result:
    code: int
    data: bytes
    err: str

    @property
    def out(self):
        return self.data.decode()

    @property
    def records(self):
        return records_in(self.data)

    @property
    def record(self):
        (record,) = self.records
        return record


def records_in(data):
    return [json.loads(line) for line in data.splitlines()]


def stored(name):
    return records_in((FILES / name).read_bytes())


@contextmanager
def serving(*arguments):
    """A client of `puzzlelens serve`, at the first address that it prints."""
    line = [sys.executable, "-m", "puzzlelens", "serve", "--port", "0", *map(str, arguments)]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(line, **options) as server:
        try:
            addresses = (re.search(r"http://127\.0\.0\.1:\d+", text) for text in server.stdout)
            address = next(filter(None, addresses))[0]
            with httpx.Client(base_url=address, timeout=PATIENCE, trust_env=False) as http:
                yield http
        finally:
            server.send_signal(signal.SIGTERM)


def only(record, *keys):
    return {key: record.get(key) for key in keys}


def printed(record):
    """The puzzle that a record describes."""
    return only(record, "kind", "givens", "blocks")


def within(found, promised):
    """`found` without the keys that `promised` lacks, at any depth: later releases add some."""
    if isinstance(found, dict) and isinstance(promised, dict):
        return {key: within(found[key], promised[key]) for key in promised if key in found}
    if isinstance(found, list) and isinstance(promised, list) and len(found) == len(promised):
        return list(map(within, found, promised))
    return found


def assert_holds(found, promised):
    assert within(found, promised) == promised


def plain(value):
    """With lists for tuples, as in a record."""
    return json.loads(json.dumps(value))


def empty_cells(record):
    return np.argwhere(np.equal(record["givens"], 0)).tolist()


def with_entries(record, entries):
    """`entries` has a digit for each (row, col)."""
    grid = np.zeros_like(record["givens"])
    for cell, digit in entries.items():
        grid[cell] = digit
    return printed(record) | {"entries": grid.tolist()}


def assert_sound(steps, solution):
    """Whichever steps are chosen, and in whatever order, they have these keys and are true."""
    assert steps
    for step in steps:
        assert all(
            isinstance(step[key], str) and step[key] for key in ("technique", "name", "text")
        )
        assert all(len(cell) == 2 for cell in step["cells"])
        assert step["placements"] or step["eliminations"]
        assert all(solution[row][col] == digit for row, col, digit in step["placements"])
        assert all(solution[row][col] != digit for row, col, digit in step["eliminations"])


def assert_graded(grade):
    assert grade["score"] >= 1
    assert grade["label"] in ("easy", "medium", "hard", "expert", "extreme")
    assert grade["techniques"]


def pdf_pages(data):
    """The text and the size in points of each page."""
    with closing(pypdfium2.PdfDocument(data)) as document:
        return [
            (page.get_textpage().get_text_bounded(), tuple(map(round, page.get_size())))
            for page in document
        ]
