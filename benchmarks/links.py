"""Check our links and ids against other people's code, and read them back.

    npm install --prefix FOLDER pzpr@0.10.1 lz-string
    python -m benchmarks.links FOLDER PUZZLES.jsonl...

puzz.link's are checked by pzpr, SudokuPad's by lz-string, and Tatham's by the programs of Debian's
sgt-puzzles. pzpr 0.10.1 predates Suguru, but its Ripple Effect has the same encoding.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from puzzlelens.engine import Puzzle, solve
from puzzlelens.engine.geometry import every_cell, flatten
from puzzlelens.formats import WRITERS, UnfitError, parse_puzzles

# For each puzzle: whether pzpr reads its cells from our link, and the link that it writes for them.
PZPR = """
const pzpr = require("pzpr");
const cases = JSON.parse(require("fs").readFileSync(0, "utf8"));
const state = board => JSON.stringify([
  board.cols, board.rows, Array.from(board.border, border => border.ques),
  [...Array.from(board.cell), ...Array.from(board.excell)].map(
    cell => [cell.ques, Math.max(cell.qnum, 0), Math.max(cell.qnum2, 0)]),
]);
console.log(JSON.stringify(cases.map(({link, kind, rows, cols, givens, blocks, black, sums}) => {
  const type = kind.replace("suguru", "ripple"), margin = +(kind === "kakuro");
  const built = new pzpr.Puzzle().open(`${type}/${cols - margin}/${rows - margin}`);
  const at = (row, col) => built.board.getobj(2 * col - 1, 2 * row - 1);
  black.forEach(([row, col]) => { if (row && col) at(row, col).ques = 51; });
  sums.forEach(([[row, col], dir, sum]) => {
    at(row, col)[dir === "across" ? "qnum" : "qnum2"] = sum;
  });
  givens.forEach((digit, cell) => { if (digit) built.board.cell[cell].qnum = digit; });
  if (!margin) Array.from(built.board.border).forEach(border => {
    const [a, b] = border.sidecell;
    border.ques = +(blocks[a.id] !== blocks[b.id]);
  });
  const read = new pzpr.Puzzle().open(link.replace(kind, type));
  return [state(read.board) === state(built.board), built.getURL().replace(type, kind)];
})));
"""
LZ_STRING = """
const lz = require("lz-string"), links = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(links.map(packed => {
  const text = lz.decompressFromBase64(packed);
  return [JSON.parse(text).cells, lz.compressToBase64(text)];
})));
"""
# The parameters of the ids that each game is asked to make.
GAMES = {
    "keen": ["3", "6", "9", "6m"],
    "unequal": ["4", "5dk", "7"],
    "solo": ["2x2", "2x3", "3x2", "3x3", "3x4", "2x3x", "3x3x", "2x2k", "2x3k", "3x3k", "5j", "9j"],
}
PROGRAMS = Path("/usr/games")
# Shown, but no failure: in a few Killers, Solo's solver counts a dead end as a second solution.
SOLVED = "Tatham's solves and prints ours"

Check = tuple[str, bool]


def node(script: str, cases: object, modules: Path) -> list:
    command = ["node", "-e", script]
    return json.loads(
        subprocess.check_output(command, input=json.dumps(cases), cwd=modules, text=True)
    )


def held(name: str, puzzles: Iterable[Puzzle]) -> Iterator[tuple[Puzzle, str]]:
    writer = WRITERS[name]
    for puzzle in puzzles:
        with suppress(UnfitError):
            yield puzzle, (writer.head + writer.write(puzzle) + writer.tail).strip()


def reads_as(text: str, puzzle: Puzzle) -> bool:
    return [replace(each, symbols=None) for each in parse_puzzles(text)] == [puzzle]


def puzzlink_checks(puzzles: list[Puzzle], modules: Path) -> Iterator[Check]:
    pairs = list(held("puzzlink", puzzles))
    cases = [
        {
            "link": link,
            "kind": puzzle.kind,
            "rows": puzzle.rows,
            "cols": puzzle.cols,
            "givens": flatten(puzzle.givens),
            "blocks": flatten(puzzle.blocks),
            "black": puzzle.black,
            "sums": [(run.head, run.dir, run.target) for run in puzzle.runs if run.target],
        }
        for puzzle, link in pairs
    ]
    for (puzzle, link), (is_same, theirs) in zip(pairs, node(PZPR, cases, modules), strict=True):
        yield "pzpr reads ours", is_same
        yield "we read pzpr's", reads_as(theirs, puzzle)
        yield "pzpr writes the same", theirs.split("?")[1] == link.split("?")[1]


def sudokupad_checks(puzzles: list[Puzzle], modules: Path) -> Iterator[Check]:
    pairs = list(held("sudokupad", puzzles))
    packed = [unquote(link.partition("/scl")[2]) for _, link in pairs]
    for (puzzle, _), (cells, theirs) in zip(pairs, node(LZ_STRING, packed, modules), strict=True):
        givens = [cells[r][c].get("value", 0) for r, c in every_cell(puzzle.rows, puzzle.cols)]
        yield "lz-string unpacks ours", givens == flatten(puzzle.givens)
        yield "we unpack lz-string's", reads_as(f"https://sudokupad.app/scl{theirs}", puzzle)


def tatham_checks(puzzles: list[Puzzle]) -> Iterator[Check]:
    for puzzle, game_id in held("tatham", puzzles):
        game = {"kenken": "keen", "futoshiki": "unequal"}.get(puzzle.kind, "solo")
        command = [PROGRAMS / f"sgt-{game}", "--print", "1x1", "--with-solutions"]
        printed = subprocess.run(command, input=game_id.encode(), capture_output=True)
        yield "Tatham's takes ours", b"error parsing" not in printed.stderr
        yield SOLVED, printed.stdout.startswith(b"%!PS") and not printed.stderr


def record_checks(path: Path) -> Iterator[Check]:
    """A record may give the id that its puzzle came from."""
    for line in path.read_text(encoding="utf-8").splitlines():
        if '"tatham"' in line:
            (puzzle,), game_id = parse_puzzles(line), json.loads(line)["tatham"]
            yield "we read the record's id", reads_as(game_id, puzzle)
            yield "we write the record's id", WRITERS["tatham"].write(puzzle).strip() == game_id


def generated_checks(count: int) -> Iterator[Check]:
    for game, choices in GAMES.items():
        for parameters in choices:
            command = [PROGRAMS / f"sgt-{game}", "--generate", str(count), f"{parameters}#1"]
            for game_id in subprocess.check_output(command, text=True).split():
                (puzzle,) = parse_puzzles(game_id)
                ours = WRITERS["tatham"].write(puzzle).strip()
                yield "read with one solution", solve(puzzle).status == "unique"
                yield "written the same", ours.split(":")[1] == game_id.split(":")[1]


def report(name: str, checks: Iterable[Check]) -> bool:
    results: dict[str, list[bool]] = {}
    for check, is_right in checks:
        results.setdefault(check, []).append(is_right)
    for check, each in results.items():
        print(f"| {name} | {check} | {sum(each)} of {len(each)} |", flush=True)
    return all(all(each) for check, each in results.items() if check != SOLVED)


def set_checks(path: Path, count: int, modules: Path) -> Iterator[Check]:
    puzzles = list(parse_puzzles(path.read_text(encoding="utf-8")))
    puzzles = puzzles[:: max(1, len(puzzles) // count)][:count]
    puzzles = [replace(puzzle, title=None, symbols=None) for puzzle in puzzles]
    for name in WRITERS:
        yield from ((f"{name} reads back", reads_as(text, p)) for p, text in held(name, puzzles))
    yield from puzzlink_checks(puzzles, modules)
    yield from sudokupad_checks(puzzles, modules)
    yield from tatham_checks(puzzles)
    yield from record_checks(path)


def main() -> None:
    parser = argparse.ArgumentParser(description="Check our links and ids against other programs.")
    parser.add_argument("modules", type=Path, help="the folder that holds node_modules")
    parser.add_argument("files", type=Path, nargs="+", help="puzzles of any kind")
    parser.add_argument("--count", type=int, default=200, help="puzzles, spread over each file")
    arguments = parser.parse_args()
    print("| set | check | result |\n|---|---|---|")
    agreed = [
        report(path.stem, set_checks(path, arguments.count, arguments.modules))
        for path in arguments.files
    ]
    agreed.append(report("Tatham's own ids", generated_checks(5)))
    sys.exit(not all(agreed))


if __name__ == "__main__":
    main()
