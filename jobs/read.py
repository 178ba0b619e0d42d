"""`read`: the puzzle as it was read, which is the `Answer` that the other commands add to."""

from collections.abc import Iterator

from .common.answer import Answer
from .common.batch import Event
from .common.request import Drawing, Request


def run(request: Request, drawing: Drawing) -> Iterator[Event]:
    return request.events(Answer, request.pictures(drawing, "read", is_usual=False))
