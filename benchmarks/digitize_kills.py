"""Kill `digitize` at random moments, resume it, and compare with an unbroken run.

python -m benchmarks.digitize_kills PUZZLE_FOLDER
"""

import argparse
import os
import random
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from benchmarks.digitize_books import PUZZLELENS, measure, print_book
from benchmarks.sheets import sample

# How each kill is sent: to the command alone or to its workers too, and with what signal.
KILLS = [(os.kill, signal.SIGKILL), (os.killpg, signal.SIGKILL), (os.killpg, signal.SIGINT)]


def outputs(collection: Path) -> dict[Path, bytes]:
    files = (path for path in collection.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files if path.parent.name != ".puzzlelens"}


def main() -> None:
    parser = argparse.ArgumentParser(description="Kill digitize at random and resume it.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    chance, kills, rounds, same = random.Random(arguments.seed), 0, 0, 0
    with tempfile.TemporaryDirectory() as scratch:
        books, collection = Path(scratch, "books"), Path(scratch, "collection")
        puzzles = sample(arguments.folder, 12, arguments.seed)
        print_book(puzzles[:8], books / "1.pdf", "--per-page", "2", "--answers")
        print_book(puzzles[6:], books / "2.pdf", "--per-page", "2")
        (books / "damaged.pdf").write_bytes((books / "1.pdf").read_bytes()[:999])
        command = [*PUZZLELENS, "digitize", books, "-o", collection]
        subprocess.run(command, capture_output=True)
        unbroken = outputs(collection)
        span = measure("digitize", *sorted(books.glob("?.pdf")), "-o", Path(scratch, "timed")).wall
        # A round starts afresh, and is killed and resumed until it gets to its end.
        while kills < arguments.kills:
            shutil.rmtree(collection)
            while _was_killed(command, chance.uniform(0, span), KILLS[kills % len(KILLS)]):
                kills += 1
            rounds += 1
            same += outputs(collection) == unbroken
    print(f"{kills} kills in {rounds} rounds; {same} rounds ended with all {len(unbroken)} files")
    print("the same as an unbroken run's, byte for byte")


def _was_killed(command: list, delay: float, kill: tuple) -> bool:
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, start_new_session=True, **quiet) as process:
        try:
            process.wait(delay)
        except subprocess.TimeoutExpired:
            send, number = kill
            send(process.pid, number)
            return True
    return False


if __name__ == "__main__":
    main()
