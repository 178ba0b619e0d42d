"""Explain, hint and grade published puzzles: are the steps right, how fast, and do grades agree?

python -m benchmarks.tutor FOLDER [SET...] [--sample N]
"""

import argparse
import gc
import json
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from time import process_time
from typing import TypeVar

from benchmarks.puzzle_sets import Case, puzzle_sets
from benchmarks.tutor_tables import Lesson, print_tables
from puzzlelens.engine import Grid, Puzzle, solve
from puzzlelens.engine.layout import forget_layouts
from puzzlelens.engine.tutor import (
    Explanation,
    NoSolutionError,
    SeveralSolutionsError,
    Step,
    explain,
    grade,
    hint,
)
from puzzlelens.engine.tutor.subsets import tight_subsets

Result = TypeVar("Result")

# Far above any CPU time seen, so that a busy machine does not change what is finished.
TIMEOUT = 300.0


def main() -> int:
    parser = argparse.ArgumentParser(description="Check and time the tutor on published puzzles.")
    parser.add_argument("folder", type=Path, help="holds *.jsonl and sudoku*.txt puzzle sets")
    parser.add_argument("sets", nargs="*", help="file names without their endings; default all")
    parser.add_argument("--sample", type=int, help="puzzles a set; default all")
    arguments = parser.parse_args()
    if arguments.sample is not None and arguments.sample < 1:
        parser.error("--sample is at least 1")
    sets = dict(puzzle_sets(arguments.folder))
    if not sets or not set(arguments.sets) <= set(sets):
        parser.error(f"the puzzle sets in {arguments.folder} are: {', '.join(sets) or 'none'}")

    solve(Puzzle("sudoku", [[0] * 4] * 4))  # Nobody pays for imports, or for walks over the sets.
    gc.freeze()
    results, unrefused = {}, 0
    for name in arguments.sets or sets:
        cases = list(enumerate(sets[name]))
        cases = Random(0).sample(cases, min(arguments.sample or len(cases), len(cases)))
        ratings = _ratings(arguments.folder, name)
        unique = [(index, case) for index, case in cases if case.status == "unique"]
        results[name] = [_lesson(index, case, ratings.get(index)) for index, case in unique]
        unrefused += sum(not _is_refused(case) for _, case in cases if case.status != "unique")
        print(f"{name}: {len(unique)} unique, {len(cases) - len(unique)} not", file=sys.stderr)

    results = {name: lessons for name, lessons in results.items() if lessons}
    print_tables(results)
    print(f"\nPuzzles without exactly one solution that were not refused: {unrefused}")
    lessons = [lesson for each in results.values() for lesson in each]
    return int(unrefused > 0 or any(each.wrong_steps or not each.finished for each in lessons))


def _ratings(folder: Path, name: str) -> dict[int, float]:
    """The publisher's grades by position in the set: `diff`, or the word after a Sudoku line."""
    path = next(path for path in folder.glob(f"{name}.*") if path.suffix in (".jsonl", ".txt"))
    lines = path.read_text(encoding="utf-8").splitlines()
    lines = [line for line in lines if line.strip() and not line.startswith("#")]
    if path.suffix == ".jsonl":
        ratings = [json.loads(line).get("diff") for line in lines]
    else:
        ratings = [next(iter(line.split()[1:2]), None) for line in lines]
    return {index: float(rating) for index, rating in enumerate(ratings) if rating is not None}


def _lesson(index: int, case: Case, rating: float | None) -> Lesson:
    puzzle, rng = case.puzzle, Random(index)
    outcome, solve_ms = _timed(solve, puzzle)
    solution = case.solution or outcome.solution
    assert solution
    explanation, explain_ms = _timed(explain, puzzle)
    steps = explanation.steps

    # A hint is asked as from a photo: the path's digits so far, and no struck options.
    anywhere = [i for i in range(len(steps)) if i == 0 or steps[i - 1].placements]
    stuck = [i for i in anywhere if steps[i].eliminations]
    hints = [
        _timed(hint, _part_way(explanation, rng.choice(moments)))
        for moments in (anywhere, stuck)
        if moments
    ]
    checked = [*steps, *(step for advice, _ in hints for step in advice.steps)]
    return Lesson(
        index=index,
        shape="×".join(map(str, sorted((puzzle.rows, puzzle.cols)))),
        rating=rating,
        finished=explanation.complete and _part_way(explanation, len(steps)).entries == solution,
        steps=len(checked),
        wrong_steps=sum(_contradicts(step, solution) for step in checked),
        has_trial=any(step.technique == "trial" for step in steps),
        grade=None if rating is None else grade(puzzle, TIMEOUT),
        solve_ms=solve_ms,
        explain_ms=explain_ms,
        hint_ms=hints[0][1],
        stuck_ms=hints[1][1] if stuck else None,
    )


def _part_way(explanation: Explanation, step_count: int) -> Puzzle:
    puzzle = explanation.start.puzzle
    entries = [list(row) for row in puzzle.givens]
    for step in explanation.steps[:step_count]:
        for row, col, digit in step.placements:
            entries[row][col] = digit
    return Puzzle(puzzle.kind, puzzle.givens, puzzle.blocks, entries)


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
    """Each job starts with nothing remembered of the puzzle."""
    forget_layouts()
    tight_subsets.cache_clear()
    start = process_time()
    result = job(puzzle, TIMEOUT)
    return result, 1000 * (process_time() - start)


if __name__ == "__main__":
    sys.exit(main())
