"""Write labelled screenshots of Simon Tatham's games, for `benchmarks.accuracy`.

They are real pictures with known answers, by a painter that training never saw. This needs Debian's
`sgt-puzzles` and a screen: start it with `xvfb-run`.
"""

import argparse
import json
import subprocess
from pathlib import Path

from puzzlelens.formats.native import puzzle_fields
from puzzlelens.formats.tatham import read_ids

PROGRAMS = Path("/usr/games")
GAMES = {
    "solo": ("2x3", "3x3", "3x3x", "7j", "3x3k", "4x4"),
    "keen": ("4", "6", "9"),
    "unequal": ("5", "7"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=4, help="of each sort of game")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for game, sorts in GAMES.items():
        program = PROGRAMS / f"sgt-{game}"
        for sort in sorts:
            command = [program, "--generate", str(options.count), f"{sort}#1"]
            for number, game_id in enumerate(subprocess.check_output(command, text=True).split()):
                path = options.folder / f"{game}-{sort}-{number}.png"
                subprocess.run([program, "--screenshot", path, game_id], check=True)
                labels = [puzzle_fields(each) for each in read_ids(game_id)]
                path.with_suffix(".json").write_text(json.dumps({"puzzles": labels}))


if __name__ == "__main__":
    main()
