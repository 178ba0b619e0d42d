"""Explain, hint and grade published puzzles: are the steps right, how fast, and do grades agree?

python -m benchmarks.tutor FOLDER [SET...] [--sample N]
"""

import argparse
import gc
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import TypeVar

from benchmarks.puzzle_sets import Case, parsed_with_sets
from benchmarks.timing import timed_afresh
from benchmarks.tutor_tables import Lesson, print_tables
from puzzlelens.engine import Grid, Puzzle, solve
from puzzlelens.engine.tutor import (
    Explanation,
    Hint,
    NoSolutionError,
    SeveralSolutionsError,
    Step,
    TimeLimitError,
    explain,
    grade,
    hint,
)

Result = TypeVar("Result")

# Far above the CPU time of all but the rarest puzzle, so that a busy machine changes nothing.
TIMEOUT = 60.0


def main() -> int:
    parser = argparse.ArgumentParser(description="Check and time the tutor on published puzzles.")
    parser.add_argument("--sample", type=int, help="puzzles a set; default all")
    arguments, sets = parsed_with_sets(parser)

    solve(Puzzle("sudoku", [[0] * 4] * 4))  # Nobody pays for imports, or for walks over the sets.
    gc.freeze()
    results, unrefused = {}, 0
    for name in sets:
        cases = list(enumerate(sets[name]))
        cases = Random(0).sample(cases, min(arguments.sample or len(cases), len(cases)))
        unique = [(index, case) for index, case in cases if case.status == "unique"]
        results[name] = [_lesson(index, case) for index, case in unique]
        unrefused += sum(not _is_refused(case) for _, case in cases if case.status != "unique")
        print(f"{name}: {len(unique)} unique, {len(cases) - len(unique)} not", file=sys.stderr)

    results = {name: lessons for name, lessons in results.items() if lessons}
    print_tables(results)
    print(f"\nPuzzles without exactly one solution that were not refused: {unrefused}")
    lessons = [lesson for each in results.values() for lesson in each]
    return int(unrefused > 0 or any(each.wrong_steps or not each.finished for each in lessons))


def _lesson(index: int, case: Case) -> Lesson:
    puzzle, rng = case.puzzle, Random(index)
    outcome, solve_ms = _timed(solve, puzzle)
    solution = case.solution or outcome.solution
    assert solution
    explanation, explain_ms = _timed(explain, puzzle)
    steps = explanation.steps

    # A hint is asked as from a photo: the path's digits so far, and no struck options.
    anywhere = [i for i in range(len(steps)) if i == 0 or steps[i - 1].placements]
    stuck = [i for i in anywhere if steps[i].eliminations]
    moments = [rng.choice(each) for each in (anywhere, stuck) if each]
    # The longest ways to a digit are at the start, and just before the first trial.
    trial = next((i for i, step in enumerate(steps) if step.technique == "trial"), 0)
    moments += {0, max((i for i in anywhere if i <= trial), default=0)} - {*moments}
    moments = moments if explanation.complete else [len(steps)]
    hints = [_timed(_hint_in_time, _part_way(explanation, moment)) for moment in moments]
    checked = [*steps, *(step for advice, _ in hints if advice for step in advice.steps)]
    return Lesson(
        index=index,
        shape="×".join(map(str, sorted((puzzle.rows, puzzle.cols)))),
        rating=case.rating,
        level=case.level,
        finished=explanation.complete and _part_way(explanation, len(steps)).entries == solution,
        steps=len(checked),
        wrong_steps=sum(_contradicts(step, solution) for step in checked),
        has_trial=any(step.technique == "trial" for step in steps),
        takes_solvers_word=any(step.technique == "trial" and step.placements for step in checked),
        grade=None if case.rating is None else grade(puzzle, TIMEOUT),
        solve_ms=solve_ms,
        explain_ms=explain_ms,
        hint_ms=hints[0][1],
        stuck_ms=hints[1][1] if stuck and explanation.complete else None,
        worst_hint_ms=max(milliseconds for _, milliseconds in hints),
    )


def _hint_in_time(puzzle: Puzzle, timeout: float) -> Hint | None:
    with suppress(TimeLimitError):
        return hint(puzzle, timeout)
    return None


def _part_way(explanation: Explanation, step_count: int) -> Puzzle:
    puzzle = explanation.start.puzzle
    entries = [list(row) for row in puzzle.givens]
    for step in explanation.steps[:step_count]:
        for row, col, digit in step.placements:
            entries[row][col] = digit
    return replace(puzzle, entries=entries)


def _contradicts(step: Step, solution: Grid) -> bool:
    return any(solution[row][col] != digit for row, col, digit in step.placements) or any(
        solution[row][col] == digit for row, col, digit in step.eliminations
    )


def _is_refused(case: Case) -> bool:
    try:
        explain(case.puzzle, TIMEOUT)
    except (NoSolutionError, SeveralSolutionsError) as error:
        return isinstance(error, NoSolutionError) == (case.status == "none")
    return False


def _timed(job: Callable[[Puzzle, float], Result], puzzle: Puzzle) -> tuple[Result, float]:
    return timed_afresh(lambda: job(puzzle, TIMEOUT))


if __name__ == "__main__":
    sys.exit(main())
