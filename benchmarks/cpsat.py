"""The baseline: OR-Tools CP-SAT on one worker, with an integer a cell and all-different groups."""

from ortools.sat.python import cp_model

from benchmarks.rules import block_groups, other_groups
from puzzlelens.engine import Puzzle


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
    blocks = block_groups(puzzle)
    model = cp_model.CpModel()
    digits = {}
    for cells in blocks:
        for row, col in cells:
            given = puzzle.givens[row][col]
            digits[row, col] = model.new_int_var(given or 1, given or len(cells), "")
    for cells in (*blocks, *other_groups(puzzle)):
        model.add_all_different([digits[cell] for cell in cells])

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    solutions = _StopAtTwo()
    solver.solve(model, solutions)
    return ("none", "unique", "multiple")[solutions.count]
