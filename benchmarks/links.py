"""Check our links against other people's code: puzz.link's by pzpr, SudokuPad's by lz-string.

    npm install --prefix FOLDER pzpr@0.10.1 lz-string
    python -m benchmarks.links FOLDER PUZZLES.jsonl...

pzpr 0.10.1 predates Suguru, but its Ripple Effect has the same encoding.
"""

import argparse
import json
import subprocess
import sys
from itertools import islice
from pathlib import Path
from urllib.parse import unquote

from puzzlelens.engine import Puzzle
from puzzlelens.engine.geometry import flatten, fold
from puzzlelens.formats import parse_puzzles, puzzlink, sudokupad

# For each puzzle: what pzpr reads from our link, and the link that it writes for the same cells.
SCRIPT = """
const pzpr = require("pzpr"), lz = require("lz-string");
const cases = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(cases.map(({link, type, rows, cols, givens, blocks, packed}) => {
  const read = new pzpr.Puzzle().open(link.replace("suguru", "ripple")).board;
  const cells = Array.from(read.cell), rooms = Array.from(read.roommgr.components);
  const built = new pzpr.Puzzle().open(`${type}/${cols}/${rows}`);
  givens.forEach((digit, cell) => { built.board.cell[cell].qnum = digit || -1; });
  Array.from(built.board.border).forEach(border => {
    const [a, b] = border.sidecell;
    border.ques = +(blocks[a.id] !== blocks[b.id]);
  });
  return {
    cols: read.cols,
    givens: cells.map(cell => Math.max(cell.qnum, 0)),
    blocks: cells.map(cell => rooms.indexOf(cell.room)),
    link: built.getURL().replace("ripple", "suguru"),
    pad: JSON.parse(lz.decompressFromBase64(packed)),
  };
})));
"""


def case(puzzle: Puzzle) -> dict[str, object]:
    return {
        "link": puzzlink.write_link(puzzle).strip(),
        "type": "ripple" if puzzle.kind == "suguru" else "sudoku",
        "rows": puzzle.rows,
        "cols": puzzle.cols,
        "givens": flatten(puzzle.givens),
        "blocks": flatten(puzzle.blocks),
        "packed": unquote(sudokupad.write_link(puzzle).strip().removeprefix(sudokupad.SITE)),
    }


def agreements(puzzle: Puzzle, theirs: dict) -> list[bool]:
    plain = Puzzle(puzzle.kind, puzzle.givens, puzzle.blocks)
    grids = (fold(theirs[key], theirs["cols"]) for key in ("givens", "blocks"))
    pad = [[cell.get("value", 0) for cell in row] for row in theirs["pad"]["cells"]]
    return [
        Puzzle(puzzle.kind, *grids) == plain,
        list(parse_puzzles(theirs["link"])) == [plain],
        theirs["link"].split("?")[1] == puzzlink.write_link(puzzle).strip().split("?")[1],
        flatten(pad) == flatten(puzzle.givens),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description="Check our links against pzpr and lz-string.")
    parser.add_argument("modules", type=Path, help="the folder that holds node_modules")
    parser.add_argument("files", type=Path, nargs="+", help="Suguru, or Sudoku of 4, 6, 9 or 16")
    parser.add_argument("--count", type=int, default=200, help="puzzles, spread over each file")
    arguments = parser.parse_args()
    print("| set | links | pzpr reads ours | we read pzpr's | same text | lz-string unpacks |")
    print("|---|---|---|---|---|---|")
    all_agree = True
    for path in arguments.files:
        puzzles = list(parse_puzzles(path.read_text(encoding="utf-8")))
        step = max(1, len(puzzles) // arguments.count)
        puzzles = list(islice(puzzles[::step], arguments.count))
        output = subprocess.check_output(
            ["node", "-e", SCRIPT],
            input=json.dumps([case(puzzle) for puzzle in puzzles]),
            cwd=arguments.modules,
            text=True,
        )
        results = [agreements(*pair) for pair in zip(puzzles, json.loads(output), strict=True)]
        counts = [len(puzzles), *map(sum, zip(*results, strict=True))]
        print(f"| {path.stem} | {' | '.join(map(str, counts))} |")
        all_agree &= all(map(all, results))
    sys.exit(not all_agree)


if __name__ == "__main__":
    main()
