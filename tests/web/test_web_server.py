"""Who is served, the limits, and how the server starts, carries on and stops."""

import http.client
import io
import json
import os
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, contextmanager, suppress
from types import SimpleNamespace

import anyio
import httpx
import psutil
import pytest
import segno
from pictures import FIXTURES, fixture_puzzle
from PIL import Image
from serving import PATIENCE, serving

from puzzlelens.engine.errors import UnreadableInputError
from puzzlelens.formats import puzzle_fields
from puzzlelens.web import bodies
from puzzlelens.web import server as web_server
from puzzlelens.web.app import create_app
from puzzlelens.web.service import Service

PHOTO = (FIXTURES / "suguru_newspaper.jpg").read_bytes()
RECORD = puzzle_fields(fixture_puzzle("suguru_newspaper.jpg"))


def port_of(server):
    return server.http.base_url.port


def client_in_process():
    transport = httpx.ASGITransport(create_app(Service(None, 10), None))
    return httpx.AsyncClient(transport=transport, base_url="http://localhost")


def listening(server):
    connections = psutil.Process(server.process.pid).net_connections()
    return [each.laddr.ip for each in connections if each.status == psutil.CONN_LISTEN]


def test_it_listens_on_loopback_and_serves_only_its_own_name_and_page(server):
    port = port_of(server)
    assert listening(server) == ["127.0.0.1"]

    def status(**headers):
        return server.http.post("/api/solve", json=RECORD, headers=headers).status_code

    assert status() == status(host=f"localhost:{port}", origin=f"http://localhost:{port}") == 200
    for host in ("other.test", f"localhost.other.test:{port}", "192.0.2.1", ""):
        assert status(host=host) == 403
    for origin in ("http://other.test", "null", "http://127.0.0.1:1", f"https://127.0.0.1:{port}"):
        assert status(origin=origin) == 403
    assert "default-src 'self'" in server.http.get("/").headers["content-security-policy"]
    for path in ("/docs", "/openapi.json", "/%2e%2e/server.py", "/%00", "/" + "a" * 5000):
        assert server.http.get(path).status_code == 404


def test_with_lan_nothing_is_served_without_the_token():
    with serving("--lan") as server:
        assert listening(server) == ["0.0.0.0"]
        for path in ("/", "/js/main.js", "/page/setup", "/missing", "/?token=", "/?token=%C3%A9"):
            assert server.http.get(path).status_code == 403
        assert server.http.post("/api/solve", json=RECORD).json()["error"]["code"] == "forbidden"

        def status(token, **headers):
            headers["authorization"] = f"Bearer {token}"
            return server.http.get("/", headers=headers).status_code

        assert status(server.token) == status(server.token, host="192.0.2.1:8417") == 200
        assert status(server.token[:-1]) == status(server.token, host="other.test") == 403
        assert status(server.token, origin="http://other.test") == 403
        assert "HttpOnly" in server.http.get(server.link).headers["set-cookie"]
        assert server.http.get("/").status_code == 200
        assert (server.stop(), server.process.returncode) == ("", 0)


def test_the_code_holds_the_address_on_the_home_network(monkeypatch):
    cards = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "off": "192.168.9.9",
        "wifi": "192.168.1.7",
    }
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in cards.items()
    }
    states = {name: SimpleNamespace(isup=name != "off") for name in cards}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert web_server.lan_addresses() == ["192.168.1.7", "172.17.0.1"]
    segno.make_qr("http://192.168.1.7:80/?token=abc").terminal(code := io.StringIO(), compact=True)
    assert code.getvalue() in web_server._welcome(80, "abc")


@pytest.mark.parametrize("route", ["api/read", "api/draw", "api/hint", "api/print", "page/preview"])
def test_a_large_upload_is_refused_before_it_is_sent(server, route):
    with closing(http.client.HTTPConnection("127.0.0.1", port_of(server), PATIENCE)) as connection:
        connection.request("POST", f"/{route}", headers={"Content-Length": str(111 * 10**6)})
        response = connection.getresponse()
        assert (response.status, json.load(response)["error"]["code"]) == (413, "limit")


def test_a_body_of_unstated_length_is_cut_off_at_the_limit(server):
    response = server.http.post("/api/solve", content=(b" " * 10**6 for _ in range(11)))
    assert "past the limit of 10 MB" in response.json()["error"]["message"]


@pytest.mark.parametrize("route", ["read?rows=1", "draw", "solve", "print"])
def test_a_body_waits_unread_until_those_that_stall_or_trickle_are_dropped(monkeypatch, route):
    monkeypatch.setattr(bodies, "PATIENCE", 0.3)
    began, statuses = {}, {}

    async def body(name, pause):
        began[name] = anyio.current_time()
        yield b" "
        while pause:
            await anyio.sleep(pause)
            yield b" "

    async def post(client, name, content):
        statuses[name] = (await client.post(f"/api/{route}", content=content)).status_code

    async def requests():
        async with client_in_process() as client, anyio.create_task_group() as group:
            # A body of unstated length counts as one of the largest.
            for name, pause in ("stalled", PATIENCE), ("trickling", 0.01), ("third", 0):
                group.start_soon(post, client, name, body(name, pause))
                await anyio.wait_all_tasks_blocked()

    anyio.run(requests)
    assert began["third"] > began["stalled"] + 0.2
    assert (statuses["stalled"], statuses["trickling"]) == (408, 408)
    assert statuses["third"] in (400, 422)


def test_a_slow_upload_that_keeps_coming_is_taken(monkeypatch):
    monkeypatch.setattr(bodies, "PATIENCE", 1)

    async def body():
        for _ in range(12):
            yield b" " * bodies.LEAST_PROGRESS
            await anyio.sleep(0.1)
        yield json.dumps(RECORD).encode()

    async def request():
        async with client_in_process() as client:
            return await client.post("/api/solve", content=body())

    assert anyio.run(request).json()["status"] == "unique"


@contextmanager
def stalled_upload(server):
    """The server has begun to read it."""
    with socket.create_connection(("127.0.0.1", port_of(server)), PATIENCE) as line:
        head = "POST /api/read HTTP/1.1", "Host: localhost", f"Content-Length: {99 * 10**6}"
        line.sendall("\r\n".join([*head, "Expect: 100-continue", "", ""]).encode())
        assert b" 100 " in line.recv(100)
        yield


@pytest.mark.parametrize("presses", [1, 2])
def test_stalled_uploads_hold_up_neither_a_photo_nor_ctrl_c(presses):
    with serving() as server, stalled_upload(server), stalled_upload(server):
        if presses == 1:
            assert server.http.post("/api/read", content=PHOTO).status_code == 200
        else:
            server.process.send_signal(signal.SIGINT)
            time.sleep(0.3)
        assert (server.stop(), server.process.returncode) == ("", 0)


@pytest.mark.parametrize("route", ["/api/read", "/page/preview"])
def test_a_picture_past_the_limit_is_refused(server, route):
    Image.new("L", (8, 8)).save(file := io.BytesIO(), "BMP")
    data = file.getvalue()[:18] + (20_000).to_bytes(4, "little") * 2 + file.getvalue()[26:]
    response = server.http.post(route, content=data)
    assert (response.status_code, "210 megapixels" in response.text) == (413, True)


@pytest.mark.skipif(os.name != "posix", reason="needs a process to be suspended")
def test_a_stuck_request_holds_up_no_other_and_no_upload_is_kept(tmp_path):
    places = {"cwd": tmp_path, "env": os.environ | {"TMPDIR": str(tmp_path)}}
    with serving(**places) as server, ThreadPoolExecutor(2) as pool:
        children = psutil.Process(server.process.pid).children
        server.http.post("/api/read", content=PHOTO).raise_for_status()
        (worker,) = [child for child in children() if "spawn_main" in " ".join(child.cmdline())]
        worker.suspend()
        try:
            # One of the two meets the suspended worker.
            reads = [pool.submit(server.http.post, "/api/read", content=PHOTO) for _ in range(2)]
            done = next(as_completed(reads))
            assert done.result().json()["records"][0]["givens"] == RECORD["givens"]
            assert server.http.post("/api/hint", json=RECORD).json()["steps"]
            (stuck,) = [each for each in reads if not each.done()]
            assert server.stop() == ""
        finally:
            with suppress(psutil.NoSuchProcess):
                worker.kill()
        assert "stopped short" in stuck.result().text
    assert not list(tmp_path.iterdir())


def test_a_workers_death_is_blamed_on_the_file_and_its_fault_is_not():
    async def tasks():
        with closing(Service(None, 10)) as service:
            with pytest.raises(UnreadableInputError, match="stopped short"):
                await service.in_worker(signal.raise_signal, signal.SIGTERM)
            with pytest.raises(RuntimeError) as failure:
                await service.in_worker(int, "x")
            assert "ValueError: invalid literal" in failure.value.__cause__.__notes__[0]

    anyio.run(tasks)


def test_a_taken_port_and_a_wrong_folder_are_named(run, server):
    taken = run("serve", "--port", port_of(server))
    assert (taken.code, "address already in use" in taken.err) == (2, True)
    wrong = run("serve", "nowhere", "--port", 0)
    assert (wrong.code, "nowhere is not a digitized collection" in wrong.err) == (3, True)
    assert run("serve", "--port", 0, "--timeout", 0).code == 2
