"""Check the solver on every published puzzle in a folder, and time it against CP-SAT.

python -m benchmarks.solver FOLDER [--sample N]
"""

import argparse
import gc
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import mean
from time import process_time
from typing import TypeVar

from benchmarks.cpsat import cpsat_status
from benchmarks.puzzle_sets import Case, puzzle_sets
from benchmarks.rules import obeys_rules
from puzzlelens.engine import Outcome, Puzzle, solve
from puzzlelens.engine.layout import forget_layouts

Result = TypeVar("Result")

HEADER = """\
| set | puzzles | right | mean ms | worst ms | sample | ours ms | CP-SAT ms | speed-up |
|---|--:|--:|--:|--:|--:|--:|--:|--:|"""


def main() -> int:
    parser = argparse.ArgumentParser(description="Check the solver and time it against CP-SAT.")
    parser.add_argument("folder", type=Path, help="holds *.jsonl and sudoku*.txt puzzle sets")
    parser.add_argument("--sample", type=int, default=100, help="puzzles a set given to CP-SAT")
    arguments = parser.parse_args()
    if arguments.sample < 1:
        parser.error("--sample is at least 1")
    sets = list(puzzle_sets(arguments.folder))
    if not sets:
        parser.error(f"no puzzle sets in {arguments.folder}")

    # Neither side pays for its imports, or for the collector's walks over all these puzzles.
    warm_up = Puzzle("sudoku", [[0] * 4] * 4)
    solve(warm_up)
    cpsat_status(warm_up)
    gc.freeze()

    print(HEADER)
    faults = sum(_report(name, cases, arguments.sample) for name, cases in sets)
    return 1 if faults else 0


def _report(name: str, cases: list[Case], sample_size: int) -> int:
    """Print one row of the table. Returns the count of wrong answers."""
    right, times = 0, []
    for case in cases:
        outcome, milliseconds = _timed(solve, case.puzzle)
        right += _is_right(case, outcome)
        times.append(milliseconds)

    sample = Random(0).sample(cases, min(sample_size, len(cases)))
    ours, theirs, disagreements = [], [], 0
    # Taking turns exposes both to the same load on the machine.
    for case in sample:
        forget_layouts()  # Both sides build their model of each puzzle from nothing.
        ours.append(_timed(solve, case.puzzle)[1])
        status, milliseconds = _timed(cpsat_status, case.puzzle)
        theirs.append(milliseconds)
        disagreements += status != case.status
    if disagreements:
        print(f"{name}: CP-SAT disagrees with {disagreements} recorded statuses", file=sys.stderr)
    print(
        f"| {name} | {len(cases)} | {right} | {mean(times):.2f} | {max(times):.1f} | {len(sample)} "
        f"| {mean(ours):.2f} | {mean(theirs):.2f} | {mean(theirs) / mean(ours):.1f}× |",
        flush=True,
    )
    return len(cases) - right + disagreements


def _timed(solver: Callable[[Puzzle], Result], puzzle: Puzzle) -> tuple[Result, float]:
    """CPU time, which other work on the machine disturbs less than it does the clock."""
    start = process_time()
    result = solver(puzzle)
    return result, 1000 * (process_time() - start)


def _is_right(case: Case, outcome: Outcome) -> bool:
    if outcome.status != case.status:
        return False
    if outcome.solution is None:
        return case.status != "unique"
    return case.solution in (None, outcome.solution) and obeys_rules(case.puzzle, outcome.solution)


if __name__ == "__main__":
    sys.exit(main())
