"""What `digitize` prints when it is done."""

from pathlib import Path

import click

from ..common.wording import printable
from ..digitize import Result
from ..report import say
from .folder import RECORDS, REPORT


def conclude(result: Result, path: Path, as_json: bool) -> int:
    """Returns the exit code. With `as_json`, standard output holds the records alone."""
    summary = result.summary
    for fault in summary.faults():
        say(fault)
    lines = [*summary.figures(), _work(result), *result.notes]
    if summary.failures:
        lines.append(f"{len(summary.failures)} failed, as listed above.")
    lines.append(f"Wrote {path / RECORDS} and {path / REPORT}")
    for line in lines:
        click.echo(printable(line), err=as_json)
    if as_json:
        with (path / RECORDS).open(encoding="utf-8") as records:
            for record in records:
                click.echo(record, nl=False)
    return summary.exit_code


def _work(result: Result) -> str:
    kept = f", {result.kept} unchanged" * bool(result.kept)
    others = f" Other files passed over: {result.passed_over}."
    return f"Pages and files: {result.read} read now{kept}.{others * bool(result.passed_over)}"
