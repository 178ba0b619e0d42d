"""Debian's Firefox and WebKit, each as a function that sends one WebDriver command.

Playwright drives only builds of its own. Debian has no geckodriver, but Firefox itself takes
WebDriver's commands, over Marionette.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from time import monotonic, sleep

import httpx
import pytest
from serving import PATIENCE

ROUTES = {
    "Navigate": "url",
    "Refresh": "refresh",
    "Back": "back",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
    "ElementSendKeys": "element/{id}/value",
    "SetWindowRect": "window/rect",
}
FIREFOX_SETTINGS = {
    # The tests use addresses alone, and with no names Firefox calls none of its services.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


def patiently(attempt, awaited):
    """The first result that is true."""
    deadline = monotonic() + PATIENCE
    while not (result := attempt()):
        assert monotonic() < deadline, f"gave up waiting for {awaited}"
        sleep(0.1)
    return result


@contextmanager
def firefox(folder):
    settings = FIREFOX_SETTINGS | {"marionette.port": (port := _free_port())}
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in settings.items())
    (folder / "user.js").write_text("\n".join(lines))
    command = "firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", folder
    with _running(folder, *command), _connection(port) as line, line.makefile("rb") as replies:

        def reply():
            length = b"".join(iter(lambda: replies.read(1) or b":", b":"))
            return json.loads(replies.read(int(length)))

        def send(command, **arguments):
            text = json.dumps([0, 0, f"WebDriver:{command}", arguments])
            line.sendall(f"{len(text)}:{text}".encode())
            *_, error, result = reply()
            assert not error, error
            return (result or {}).get("value")

        reply()  # Its greeting.
        send("NewSession")
        yield send


@contextmanager
def webkit(folder):
    port = _free_port()
    with (
        _running(folder, "Xvfb", "-displayfd", "1", stdout=subprocess.PIPE) as screen,
        _running(
            folder,
            "WebKitWebDriver",
            f"--port={port}",
            DISPLAY=f":{int(screen.stdout.readline())}",
            WEBKIT_DISABLE_COMPOSITING_MODE="1",
        ),
        httpx.Client(timeout=PATIENCE, trust_env=False) as http,
    ):

        def post(url, arguments):
            response = http.post(url, json=arguments)
            assert response.is_success, response.text
            return response.json()["value"]

        _connection(port).close()
        sessions = f"http://127.0.0.1:{port}/session"
        session = f"{sessions}/{post(sessions, {'capabilities': {}})['sessionId']}"
        yield lambda command, **arguments: post(
            f"{session}/{ROUTES[command].format(**arguments)}", arguments
        )


@contextmanager
def _running(home, program, *arguments, stdout=subprocess.DEVNULL, **variables):
    """Whatever it starts ends with it."""
    if not shutil.which(program):
        pytest.fail(f"{program} is not installed: the Makefile names the packages")
    environment = {"PATH": os.environ["PATH"], "HOME": home, "LANG": "C.UTF-8", **variables}
    options = {"env": environment, "stdout": stdout, "start_new_session": True}
    with subprocess.Popen([program, *arguments], **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _connection(port):
    def connect():
        with suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", port), PATIENCE)

    return patiently(connect, f"the browser's port {port}")
