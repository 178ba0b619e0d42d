"""Records, files and faults as HTTP responses."""

import json
from collections.abc import Mapping
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from ..engine.errors import PuzzleLensError
from ..formats.native import FORMAT
from ..jobs.common.wording import printable
from ..jobs.interactive.drawing import DrawnFile

STATUSES = {"usage": 400, "forbidden": 403, "stale": 409, "limit": 413}
UNPROCESSABLE = 422
LONGEST_TEXT = 2000  # Characters. Clients refuse a header that is much longer.
# In place of the validator's own words, which speak of strings and parsing.
CAUSES = {
    "int_parsing": "must be a whole number",
    "int_parsing_size": "is too large",
    "bool_parsing": "must be true or false",
    "missing": "is needed",
}
MEDIA_TYPES = {
    ".gif": "image/gif",
    ".html": "text/html",
    ".jpg": "image/jpeg",
    ".json": "application/json",
    ".pdf": "application/pdf",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


def json_reply(value: Mapping[str, object], status: int = 200) -> Response:
    # As ASCII, which holds even half a surrogate pair from a file's name.
    return Response(json.dumps(value, separators=(",", ":")), status, media_type="application/json")


def file_reply(stem: str, suffix: str, data: bytes) -> Response:
    """`stem` is ours, never a user's text: the page names its own downloads."""
    headers = {"Content-Disposition": f'attachment; filename="{stem}{suffix}"'}
    return Response(data, headers=headers, media_type=MEDIA_TYPES.get(suffix, "text/plain"))


def drawn_reply(stem: str, drawn: DrawnFile) -> Response:
    reply = file_reply(stem, drawn.suffix, drawn.file)
    text = drawn.text if len(drawn.text) <= LONGEST_TEXT else f"{drawn.text[:LONGEST_TEXT]}…"
    reply.headers["PuzzleLens-Text"] = quote(text, errors="replace")
    reply.headers["PuzzleLens-Solved"] = str(drawn.solved)
    if drawn.is_cramped:
        reply.headers["PuzzleLens-Cramped"] = "true"
    return reply


def fault_reply(code: str, message: str, status: int | None = None) -> Response:
    record = {"format": FORMAT, "error": {"code": code, "message": message}}
    return json_reply(record, status or STATUSES.get(code, UNPROCESSABLE))


async def reply_to_fault(request: Request, error: Exception) -> Response:
    match error:
        case PuzzleLensError():
            name = printable(request.query_params.get("name", ""))
            return fault_reply(error.code, f"{name}: {error}" if name else str(error))
        case RequestValidationError():
            fault = error.errors()[0]
            cause = CAUSES.get(fault["type"], fault["msg"].lower().replace("input should", "must"))
            return fault_reply("usage", f"{fault['loc'][-1]}: {cause}")
        case HTTPException():
            return fault_reply("usage", str(error.detail).lower(), error.status_code)
        case ClientDisconnect():
            return fault_reply("usage", "the request was cut short")
        case _:
            return fault_reply("error", "PuzzleLens failed here; its terminal says why", 500)


FAULTS = (PuzzleLensError, RequestValidationError, HTTPException, ClientDisconnect, Exception)
