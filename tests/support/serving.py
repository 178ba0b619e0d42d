"""`puzzlelens serve` as a process of its own, on a free port."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

import httpx

PATIENCE = 120  # Seconds. Only a test that has failed already waits this long.


@dataclass
class Server:
    process: subprocess.Popen
    welcome: str
    link: str
    http: httpx.Client

    @property
    def token(self):
        return parse_qs(urlsplit(self.link).query)["token"][0]

    def stop(self):
        """As Ctrl-C does. Returns what it printed after its welcome."""
        self.process.send_signal(signal.SIGINT)
        return self.process.communicate(timeout=PATIENCE)[1]


@contextmanager
def serving(*arguments, **process_options):
    command = [sys.executable, "-m", "puzzlelens", "serve", "--port", "0", *map(str, arguments)]
    options = {"stderr": subprocess.PIPE, "encoding": "utf-8", **process_options}
    with subprocess.Popen(command, **options) as process:
        try:
            welcome = ""
            while "Ctrl-C" not in welcome:
                line = process.stderr.readline()
                assert line, f"the server did not start: {welcome}"
                welcome += line
            link = re.search(r"http://127\.0\.0\.1:\S+", welcome)[0]
            origin = link.partition("/?")[0]
            with httpx.Client(base_url=origin, timeout=PATIENCE, trust_env=False) as http:
                yield Server(process, welcome, link, http)
        finally:
            process.kill()
