"""`read`: the puzzle as it was read, which is the `Answer` that the other commands add to."""

from collections.abc import Iterator

from .common.answer import Answer
from .common.batch import Event
from .common.request import Request


def run(request: Request, output: str | None, no_picture: bool) -> Iterator[Event]:
    return request.events(Answer, request.pictures(output, no_picture or not output, "read"))
