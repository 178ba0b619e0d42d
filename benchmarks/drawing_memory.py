"""The peak memory of `solve` on a 108-megapixel photo, beside that of another checkout."""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from PIL import Image

import puzzlelens

SIZE = 12_000, 9_000
PHOTO = Path(__file__).parents[1] / "fixtures" / "images" / "sudoku_half_solved.jpg"
# Linux counts the parent's memory into a child's ru_maxrss, but not into VmHWM.
SOLVE = """
import atexit, re, time
peak = lambda: re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
atexit.register(lambda: print(peak(), time.process_time()))
import puzzlelens.__main__
"""


def write_photo(path: Path) -> None:
    """As a phone stores it: on its side, with halved colour, and with grain in every pixel."""
    pixels = cv2.resize(np.rot90(np.asarray(Image.open(PHOTO))), SIZE)
    grain = np.random.default_rng(0).integers(0, 7, (SIZE[1] // 9, SIZE[0], 3), np.uint8)
    for strip in np.split(pixels, 9):
        cv2.add(strip, grain, strip)
    tags = Image.Exif()
    tags[274] = 6
    Image.fromarray(pixels).save(path, quality=92, exif=tags)


def solve(checkout: Path, photo: Path, *options: str) -> tuple[float, float]:
    """Megabytes and CPU seconds."""
    output = photo.with_name("solved.jpg")
    output.unlink(missing_ok=True)
    command = [sys.executable, "-c", SOLVE, "solve", str(photo), "-o", str(output), *options]
    env = os.environ | {"PYTHONPATH": str(checkout.resolve().parent)}
    done = subprocess.run(command, cwd=photo.parent, env=env, capture_output=True, text=True)
    if not output.exists():
        sys.exit(f"{checkout} drew nothing: {done.stderr}")
    peak, seconds = done.stdout.split()[-2:]
    return int(peak) / 1024, float(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", type=Path, help="a checkout in a folder named puzzlelens")
    baseline, ours = parser.parse_args().baseline, Path(puzzlelens.__file__).parent
    with TemporaryDirectory() as folder:
        write_photo(photo := Path(folder) / "photo.jpg")
        print(f"The file has {photo.stat().st_size / 2**20:.0f} MB.\n")
        print("| | peak MB | ratio | CPU seconds |", "|---|--:|--:|--:|", sep="\n")
        runs = {"baseline": solve(baseline, photo), "`solve`": solve(ours, photo)}
        runs["`solve --crop`"] = solve(ours, photo, "--crop")
        for name, (peak, seconds) in runs.items():
            print(f"| {name} | {peak:.0f} | {peak / runs['baseline'][0]:.2f} | {seconds:.1f} |")


if __name__ == "__main__":
    main()
