"""Check the tutor's finders against HoDoKu's regression library.

python -m benchmarks.hodoku FOLDER
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from puzzlelens.engine import Puzzle
from puzzlelens.engine.geometry import fold
from puzzlelens.engine.tutor import Option, Position, instances

# For each of HoDoKu's codes: our technique, and our name for the case.
CODES = {
    "0000": ("naked-single", "Naked Single"),
    "0002": ("hidden-single", "Hidden Single"),
    "0003": ("naked-single", "Naked Single"),
    "0100": ("option-killer", "Pointing"),
    "0101": ("option-killer", "Claiming"),
    "0200": ("naked-subset", "Naked Pair"),
    "0201": ("naked-subset", "Naked Triple"),
    "0202": ("naked-subset", "Naked Quad"),
    "0210": ("hidden-subset", "Hidden Pair"),
    "0211": ("hidden-subset", "Hidden Triple"),
    "0212": ("hidden-subset", "Hidden Quad"),
    "0300": ("fish", "X-Wing"),
    "0301": ("fish", "Swordfish"),
    "0302": ("fish", "Jellyfish"),
    "0400": ("chain", "Skyscraper"),
    "0401": ("chain", "Two-String Kite"),
    "0701": ("chain", "X-Chain"),
    "0702": ("chain", "XY-Chain"),
    "0703": ("flip-flop", "Remote Pair"),
    "0800": ("wing", "XY-Wing"),
    "0801": ("wing", "XYZ-Wing"),
    "0803": ("wing", "W-Wing"),
}


@dataclass(frozen=True)
class Case:
    code: str
    line: int
    position: Position
    expected: frozenset[Option]


def main() -> int:
    parser = argparse.ArgumentParser(description="Check the finders against HoDoKu's cases.")
    parser.add_argument("folder", type=Path, help="holds reglib-1.3.txt")
    path = parser.parse_args().folder / "reglib-1.3.txt"
    if not path.is_file():
        parser.error(f"no such file: {path}")

    cases, found, named = Counter[str](), Counter[str](), Counter[str]()
    for case in _cases(path):
        technique, name = CODES[case.code]
        results = [
            (step.name, {*step.placements, *step.eliminations})
            for step in instances(case.position, technique)
        ]
        missed = case.expected.difference(*(result for _, result in results))
        if missed:
            print(f"line {case.line}: missed {sorted(missed)}", file=sys.stderr)
        cases[case.code] += 1
        found[case.code] += not missed
        named[case.code] += any(own == name and case.expected <= result for own, result in results)

    print("| code | case | cases | all found | by one step of that name |\n|---|---|--:|--:|--:|")
    for code, (_, name) in CODES.items():
        print(f"| {code} | {name} | {cases[code]} | {found[code]} | {named[code]} |")
    print(f"| all | | {cases.total()} | {found.total()} | {named.total()} |")
    return 0 if cases and found.total() == cases.total() else 1


def _cases(path: Path) -> Iterator[Case]:
    """A line is `:code:digits:grid:removed:eliminations:placements:extra`."""
    for number, line in enumerate(path.read_text(encoding="latin-1").splitlines(), 1):
        fields = line.split(":")
        if line.startswith(":") and fields[1] in CODES:
            _, code, _, grid, removed, eliminations, placements, *_ = fields
            digits = [int(sign) for sign in grid.replace("+", "").replace(".", "0")]
            position = Position.of(Puzzle("sudoku", fold(digits, 9)), _options(removed))
            yield Case(code, number, position, _options(f"{eliminations} {placements}"))


def _options(triples: str) -> frozenset[Option]:
    """Each is a digit, a row and a column, from 1."""
    return frozenset(
        (int(row) - 1, int(col) - 1, int(digit)) for digit, row, col in triples.split()
    )


if __name__ == "__main__":
    sys.exit(main())
