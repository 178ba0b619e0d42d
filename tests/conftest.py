"""The command line, run in this process in an empty folder; and the helper page's server."""

import io
import json
import signal
import sys
from dataclasses import dataclass

import pytest
from serving import serving

from puzzlelens import cli

collect_ignore = ["browsers"]  # They are slow, and have a make target of their own.

# A background job ignores Ctrl-C, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["puzzlelens", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as ending:
            cli.main()
        return Result(ending.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def server():
    with serving() as server:
        yield server
        assert server.stop() == ""
