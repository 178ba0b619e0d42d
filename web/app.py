"""The routes, the page's files and the guard, put together."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from . import api, library, page, review
from .guard import Guard
from .replies import FAULTS, reply_to_fault
from .service import Service

STATIC = Path(__file__).parent / "static"


def create_app(service: Service, token: str | None) -> ASGIApp:
    # FastAPI's own pages load scripts from the internet, and its telemetry could report to it.
    app = FastAPI(openapi_url=None, telemetry={"auto_configure": False})
    app.state.service = service
    for fault in FAULTS:
        app.add_exception_handler(fault, reply_to_fault)
    for routes in (api, page, review, library):
        app.include_router(routes.router)
    # The Windows registry may call scripts plain text, which a browser will not run.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=STATIC, html=True))
    return Guard(app, token)
