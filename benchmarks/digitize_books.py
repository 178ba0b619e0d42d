"""What the benchmarks of `digitize` share: books to read, and a measured run. For Linux."""

import io
import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import pypdfium2 as pdfium
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from puzzlelens.engine import Puzzle
from puzzlelens.formats import WRITERS

PUZZLELENS = (sys.executable, "-m", "puzzlelens")
SCAN_DPI = 150
SKEW = 3.0  # Degrees either way, at most.
BLUR, NOISE, JPEG_QUALITY = 0.6, 8.0, 75  # In pixels; in grey levels.


def print_book(puzzles: Sequence[Puzzle], path: Path, *options: str) -> Path:
    """The puzzles are titled "No. 1" and so on."""
    untitled = (Puzzle(each.kind, each.givens, each.blocks) for each in puzzles)
    records = "".join(map(WRITERS["json"].write, untitled))
    command = [*PUZZLELENS, "print", "-", "-o", path, *options]
    subprocess.run(command, input=records, text=True, capture_output=True, check=True)
    return path


def scan_book(book: Path, path: Path, seed: int = 0) -> Path:
    """A PDF of grey pictures alone: each page turned, blurred, unevenly lit and noisy."""
    chance, canvas = np.random.default_rng(seed), Canvas(str(path), invariant=True)
    for page in pdfium.PdfDocument(book):
        fine = page.render(2 * SCAN_DPI / 72, grayscale=True).to_numpy()
        height, width = fine.shape[:2]
        turn = cv2.getRotationMatrix2D((width / 2, height / 2), chance.uniform(-SKEW, SKEW), 1)
        turned = cv2.warpAffine(fine, turn, (width, height), borderValue=(255,))
        grey = cv2.resize(turned, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        light = np.linspace(*chance.uniform(0.78, 0.88, 2), grey.shape[1])
        grey = 20 + cv2.GaussianBlur(grey, (0, 0), BLUR) * light
        grey = (grey + chance.normal(0, NOISE, grey.shape)).clip(0, 255).astype(np.uint8)
        jpeg = cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1]
        canvas.setPageSize(page.get_size())
        canvas.drawImage(ImageReader(io.BytesIO(jpeg.tobytes())), 0, 0, *page.get_size())
        canvas.showPage()
    canvas.save()
    return path


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    megabytes: float
    """The sum of the peaks of the command and its workers."""


def measure(*arguments: object) -> Cost:
    start, peaks = time.perf_counter(), {}
    process = subprocess.Popen([*PUZZLELENS, *map(str, arguments)], stdout=subprocess.DEVNULL)
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        with suppress(OSError, IndexError):  # A process may end while it is looked at.
            children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()
            for pid in [process.pid, *children.split()]:
                status = Path(f"/proc/{pid}/status").read_text()
                peaks[pid] = int(status.split("VmHWM:")[1].split()[0])
        time.sleep(0.05)
    process.returncode, usage = os.waitstatus_to_exitcode(ended[1]), ended[2]
    if process.returncode not in (0, 1):
        raise SystemExit(f"{arguments[0]} ended with exit code {process.returncode}")
    cpu = usage.ru_utime + usage.ru_stime
    return Cost(time.perf_counter() - start, cpu, sum(peaks.values()) / 1024)


def records_in(collection: Path) -> list[dict]:
    with (collection / "puzzles.jsonl").open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]
