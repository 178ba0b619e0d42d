"""Listening, saying where, and stopping."""

import asyncio
import io
import os
import secrets
import signal
import socket
from collections.abc import Callable
from contextlib import closing
from ipaddress import ip_address
from pathlib import Path
from types import FrameType

import psutil
import segno
import uvicorn

from ..engine.errors import UsageError
from .app import create_app
from .service import Service

LOOPBACK = "127.0.0.1"
TOKEN_BYTES = 16
LAST_REPLIES_SECONDS = 2


def serve(
    folder: Path | None, port: int, lan: bool, timeout: float, announce: Callable[[str], None]
) -> None:
    """Serves the page until Ctrl-C. With a `folder`, that collection can be reviewed on it."""
    token = secrets.token_urlsafe(TOKEN_BYTES) if lan else None
    with closing(Service(folder, timeout)) as service, _listener(port, lan) as listener:
        service.workers.warm_up()
        config = uvicorn.Config(
            create_app(service, token),
            # An access log would hold the token and the names of files.
            access_log=False,
            log_level="error",
            proxy_headers=False,
            server_header=False,
            ws="none",
        )
        server = _Server(config, service)
        # Uvicorn answers Ctrl-C only while it runs; before and after, Python would raise.
        signal.signal(signal.SIGINT, server.handle_exit)
        announce(_welcome(listener.getsockname()[1], token))
        server.run([listener])


class _Server(uvicorn.Server):
    """Uvicorn would wait for every request, even a stalled upload or a long search.

    This process writes nothing, so it is safe to end it under them.
    """

    def __init__(self, config: uvicorn.Config, service: Service) -> None:
        super().__init__(config)
        self.service = service

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.service.close()
        if self.should_exit:
            os._exit(0)
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(LAST_REPLIES_SECONDS, os._exit, 0)
        await super().shutdown(sockets)


def _listener(port: int, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("" if lan else LOOPBACK, port))
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0].lower()
        raise UsageError(f"cannot listen on port {port}: {cause}; try another --port") from None
    # Without this a small reply waits 40 ms for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _welcome(port: int, token: str | None) -> str:
    def url(host: str) -> str:
        return f"http://{host}:{port}/" + (f"?token={token}" if token else "")

    lines = [f"The helper page is at {url(LOOPBACK)}"]
    if token and (addresses := lan_addresses()):
        code = io.StringIO()
        segno.make_qr(url(addresses[0])).terminal(code, compact=True)
        lines += ["On a phone on the same network, scan this code:", code.getvalue().rstrip("\n")]
        lines += [f"or open {url(address)}" for address in addresses]
        lines += ["Anyone on the network who has that address can use the page."]
    elif token:
        lines += ["This computer is on no network, so no phone can reach it."]
    return "\n".join([*lines, "Ctrl-C stops it."])


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be on a home network first."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    addresses = [
        each.address
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in running and each.family == socket.AF_INET
        if not (ip_address(each.address).is_loopback or ip_address(each.address).is_link_local)
    ]
    # Routers hand out the first two ranges; containers and tunnels mostly take others.
    return sorted(addresses, key=lambda at: (not at.startswith("192.168."), at[:3] != "10."))
