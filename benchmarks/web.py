"""The helper page's server: what an upload adds to reading, and how it bears bad requests.

python -m benchmarks.web PHOTO...
python -m benchmarks.web --floods

Each PHOTO should have about 12 megapixels. The first is also used in the mix of requests.
`--floods` gives the peak memory when many large bodies come at once.
"""

import json
import random
import struct
import sys
import zlib
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from time import perf_counter

import psutil
from PIL import Image

import puzzlelens
from puzzlelens.formats.native import puzzle_fields
from tests.support.serving import Server, serving

REPEATS = 9
REQUESTS, AT_ONCE, ROUNDS = 200, 8, 15
FIXTURE = Path(__file__).parent.parent / "fixtures" / "images" / "suguru_tinted.png"

Request = tuple[str, bytes]


def seconds(action: Callable[[], object]) -> float:
    start = perf_counter()
    action()
    return perf_counter() - start


def time_upload(server: Server, path: Path) -> None:
    """The two take turns, so that a busy machine slows both alike. The first turn warms up."""
    data = path.read_bytes()

    def upload() -> object:
        return server.http.post("/api/read", content=data).raise_for_status().json()

    turns = [(seconds(lambda: puzzlelens.read(data)), seconds(upload)) for _ in range(REPEATS + 1)]
    library, served = (median(times) for times in zip(*turns[1:], strict=True))
    width, height = Image.open(path).size
    print(
        f"| {path.name} | {width * height / 1e6:.1f} | {library * 1000:.0f} | {served * 1000:.0f} "
        f"| {served / library:.2f} |"
    )


def huge_png() -> bytes:
    """The header of a picture of 900 megapixels."""
    header = b"IHDR" + struct.pack(">IIBBBBB", 30_000, 30_000, 8, 2, 0, 0, 0)
    return (
        FIXTURE.read_bytes()[:12] + header + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\0IDAT"
    )


def mix(server: Server, photo: bytes, seed: int) -> list[Request]:
    """Half are good and half bad. Each round has new puzzles, so that a cache would show."""
    rng, small = random.Random(seed), FIXTURE.read_bytes()
    (read,) = server.http.post("/api/read", content=small).json()["records"]
    requests: list[Request] = []
    while len(requests) < REQUESTS:
        kind, side = rng.choice([("suguru", 8), ("sudoku", 9), ("jigsaw", 7)])
        fields = puzzle_fields(puzzlelens.generate(kind, side, side, seed=rng.getrandbits(32)))
        record = json.dumps(fields).encode()
        requests += [
            ("/api/read", photo),
            ("/api/read", small),
            ("/api/read", record),
            ("/api/solve", record),
            ("/api/hint", record),
            ("/page/position", record),
            ("/page/verdict", record),
            ("/api/convert?to=png", record),
            ("/api/print?answers=true", record),
            ("/api/draw", json.dumps(read).encode() + b"\n" + small),
            ("/api/read", photo[: rng.randrange(len(photo) // 2)]),
            ("/api/read", rng.randbytes(200_000)),
            ("/api/read", huge_png()),
            ("/api/read", b"%PDF-1.4\n" + rng.randbytes(5000) + b"%%EOF"),
            ("/api/read?corners=1,2,3", small),
            ("/api/solve", record[: rng.randrange(len(record))]),
            ("/api/hint", json.dumps(fields | {"struck": [[99, 0, 1]]}).encode()),
            ("/api/solve", json.dumps({"kind": "suguru", "givens": [[0] * 99] * 99}).encode()),
            ("/api/draw", record + b"\n" + small),
            ("/api/print", b" " * 10_000_001),
        ]
    rng.shuffle(requests)
    return requests


def stress(server: Server, photo: bytes) -> None:
    def status(request: Request) -> int:
        return server.http.post(request[0], content=request[1]).status_code

    def report(name: object, counts: Counter[int]) -> None:
        main = psutil.Process(server.process.pid)
        own = main.memory_info().rss
        workers = sum(child.memory_info().rss for child in main.children())
        statuses = ", ".join(f"{count} × {code}" for code, count in sorted(counts.items()))
        print(f"| {name} | {statuses} | {own / 1e6:.0f} | {workers / 1e6:.0f} |", flush=True)

    report("before", Counter())
    for number in range(1, ROUNDS + 1):
        with ThreadPoolExecutor(AT_ONCE) as pool:
            report(number, Counter(pool.map(status, mix(server, photo, number))))


def flood(route: str, body: bytes, count: int) -> None:
    """All are sent at once, to a new server. Its peak is the kernel's figure, so Linux only."""
    with serving() as server, ThreadPoolExecutor(count) as pool:
        replies = pool.map(lambda _: server.http.post(route, content=body), range(count))
        statuses = {reply.status_code for reply in replies}
        main = psutil.Process(server.process.pid)
        own, *workers = map(peak_megabytes, [main, *main.children()])
        sent = f"{count} × {len(body) / 1e6:.0f} MB"
        print(f"| {route} | {sent} | {statuses} | {own:.0f} | {sum(workers):.0f} |", flush=True)


def peak_megabytes(process: psutil.Process) -> float:
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def floods() -> None:
    print("| route | bodies | statuses | server, MB | workers, MB |\n|---|---|---|---|---|")
    padded = FIXTURE.read_bytes().ljust(99 * 10**6, b"\0")
    record = json.dumps(puzzle_fields(puzzlelens.generate("sudoku", 4, 4))).encode()
    flood("/api/read", padded, 10)
    flood("/api/read", b"\0" * len(padded), 30)
    flood("/api/draw", record + b"\n" + padded, 10)
    flood("/api/print", record.ljust(9 * 10**6), 100)


def main(paths: list[Path]) -> None:
    with serving() as server:
        print("| photo | megapixels | library, ms | upload, ms | ratio |\n|---|---|---|---|---|")
        for path in paths:
            time_upload(server, path)
        print("\n| round | statuses | server, MB | workers, MB |\n|---|---|---|---|")
        stress(server, paths[0].read_bytes())
        print(server.stop(), end="")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    if sys.argv[1:] == ["--floods"]:
        floods()
    else:
        main([Path(name) for name in sys.argv[1:]])
