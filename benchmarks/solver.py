"""Check the solver on every published puzzle in a folder, and time it against CP-SAT.

python -m benchmarks.solver FOLDER [SET...] [--sample N]
"""

import argparse
import gc
import sys
from functools import partial
from random import Random
from statistics import mean

from benchmarks.cpsat import cpsat_status
from benchmarks.puzzle_sets import Case, parsed_with_sets
from benchmarks.rules import obeys_rules
from benchmarks.timing import GENERAL_TABLES, timed_afresh
from puzzlelens.engine import Outcome, Puzzle, solve

HEADER = """\
| set | puzzles | right | mean ms | worst ms | sample | ours ms | CP-SAT ms | speed-up \
| speed-up, no tables | worst ms, no tables |
|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|"""


def main() -> int:
    parser = argparse.ArgumentParser(description="Check the solver and time it against CP-SAT.")
    parser.add_argument("--sample", type=int, default=100, help="puzzles a set given to CP-SAT")
    arguments, sets = parsed_with_sets(parser)

    # Neither side pays for its imports, or for the collector's walks over all these puzzles.
    warm_up = Puzzle("sudoku", [[0] * 4] * 4)
    solve(warm_up)
    cpsat_status(warm_up)
    gc.freeze()

    print(HEADER)
    faults = sum(_report(name, cases, arguments.sample) for name, cases in sets.items())
    return 1 if faults else 0


def _report(name: str, cases: list[Case], sample_size: int) -> int:
    """Print one row of the table. Returns the count of wrong answers."""
    sample = {*Random(0).sample(range(len(cases)), min(sample_size, len(cases)))}
    right, disagreements, times, ours, theirs = 0, 0, [], [], []
    for index, case in enumerate(cases):
        outcome, milliseconds = timed_afresh(partial(solve, case.puzzle), GENERAL_TABLES)
        right += _is_right(case, outcome)
        times.append(milliseconds)
        if index in sample:  # Taking turns exposes both to the same load on the machine.
            ours.append(milliseconds)
            status, milliseconds = timed_afresh(partial(cpsat_status, case.puzzle), GENERAL_TABLES)
            theirs.append(milliseconds)
            disagreements += status != case.status
    # As for the first puzzle of a process.
    bare = [timed_afresh(partial(solve, cases[index].puzzle))[1] for index in sample]
    if disagreements:
        print(f"{name}: CP-SAT disagrees with {disagreements} recorded statuses", file=sys.stderr)
    print(
        f"| {name} | {len(cases)} | {right} | {mean(times):.2f} | {max(times):.1f} | {len(sample)} "
        f"| {mean(ours):.2f} | {mean(theirs):.2f} | {mean(theirs) / mean(ours):.1f}× "
        f"| {mean(theirs) / mean(bare):.1f}× | {max(bare):.1f} |",
        flush=True,
    )
    return len(cases) - right + disagreements


def _is_right(case: Case, outcome: Outcome) -> bool:
    if outcome.status != case.status:
        return False
    if outcome.solution is None:
        return case.status != "unique"
    return case.solution in (None, outcome.solution) and obeys_rules(case.puzzle, outcome.solution)


if __name__ == "__main__":
    sys.exit(main())
