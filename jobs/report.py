"""Printing a batch's results for people or as JSON, and the exit code that they come to."""

import errno
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click

from ..engine.errors import OutputError
from .common.batch import Advised, Event, Failed, Found, Wrote
from .common.record import error_record
from .common.wording import label, printable, summary


def report(events: Iterable[Event], as_json: bool) -> int:
    code = 0
    for event in events:
        match event:
            case Wrote(path):
                say(f"Wrote {path}")
            case Advised(text):
                say(text)
            case Failed(file, error, page):
                code = max(code, error.exit_code)
                say(f"{label(file, page)}: {error}")
                if as_json:
                    show(json.dumps(error_record(error, file, page)))
            case Found(file, answer):
                code = max(code, not answer.is_aside and answer.needs_attention())
                show(json.dumps(answer.record(file)) if as_json else _text(event))
    return code


@contextmanager
def printing() -> Iterator[None]:
    """Around writes to standard output. A reader that has gone away is left to Click."""
    try:
        yield
    except OSError as error:
        if error.errno == errno.EPIPE:
            raise
        raise OutputError(f"cannot write the results: {error.strerror}") from None


def show(result: str) -> None:
    with printing():
        click.echo(result)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def _text(found: Found) -> str:
    answer, reading = found.answer, found.answer.reading
    lines = [printable(f"{label(found.file, reading.page, found.number)}: {summary(reading)}")]
    if answer.lists_answer_grids or not (answer.is_aside and found.number):
        lines += answer.lines()
    return "\n".join(lines) + "\n"
