"""The baseline: OR-Tools CP-SAT on one worker, with an integer a cell and all-different groups.

Sums and signs are linear. Other targets are tables while those are small, and else arithmetic.
"""

from collections.abc import Sequence
from itertools import product

from ortools.sat.python import cp_model

from benchmarks.rules import groups, largest_digits, makes, stretches, targets
from puzzlelens.engine import Puzzle

MOST_CELLS_OF_A_TABLE = 3


class _StopAtTwo(cp_model.CpSolverSolutionCallback):
    def __init__(self) -> None:
        super().__init__()
        self.count = 0

    def on_solution_callback(self) -> None:
        self.count += 1
        if self.count == 2:
            self.stop_search()


def cpsat_status(puzzle: Puzzle) -> str:
    """Build the model, then count solutions up to two in a single search."""
    model, largest = cp_model.CpModel(), largest_digits(puzzle)
    digits = {}
    for (row, col), most in largest.items():
        given = puzzle.givens[row][col]
        digits[row, col] = model.new_int_var(given or 1, given or most, "")
    for cells in groups(puzzle):
        model.add_all_different([digits[cell] for cell in cells])
    for smaller, larger in puzzle.less:
        model.add(digits[smaller] < digits[larger])
    for cells, target, op in targets(puzzle):
        _add_target(model, [digits[cell] for cell in cells], target, op, largest[cells[0]])
    if any(stretches(puzzle, 1)):
        holds = {cell: [model.new_bool_var("") for _ in range(largest[cell])] for cell in digits}
        for cell, flags in holds.items():
            model.add_map_domain(digits[cell], flags, offset=1)
        for digit in range(1, max(largest.values()) + 1):
            for cells in stretches(puzzle, digit):
                model.add_at_most_one(holds[c][digit - 1] for c in cells if digit <= largest[c])

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    solutions = _StopAtTwo()
    solver.solve(model, solutions)
    return ("none", "unique", "multiple")[solutions.count]


def _add_target(
    model: cp_model.CpModel, digits: Sequence[cp_model.IntVar], target: int, op: str, largest: int
) -> None:
    if op in "+=":
        model.add(sum(digits) == target)
    elif len(digits) <= MOST_CELLS_OF_A_TABLE:
        ways = product(range(1, largest + 1), repeat=len(digits))
        model.add_allowed_assignments(digits, [way for way in ways if makes(way, target, op)])
    elif op == "*":
        model.add_multiplication_equality(target, digits)
    else:
        most, square, times = (model.new_int_var(1, largest**n, "") for n in (1, 2, len(digits)))
        model.add_max_equality(most, digits)
        model.add_multiplication_equality(square, [most, most])
        model.add_multiplication_equality(times, digits)
        misses = {
            "+": sum(digits) - target,
            "*": times - target,
            "-": 2 * most - sum(digits) - target,
            "/": square - times * target,
        }
        meant = {each: model.new_bool_var("") for each in misses if op in (each, "?")}
        for each, flag in meant.items():
            model.add(misses[each] == 0).only_enforce_if(flag)
            model.add(misses[each] != 0).only_enforce_if(~flag)
        model.add_bool_or(meant.values())
