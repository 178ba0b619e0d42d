"""Every deduction follows from the options and clues that it names, whatever else the grid holds.

That is stronger than agreeing with one solution, and is what lets a hint leave steps out.
"""

from collections import Counter
from itertools import islice

from puzzlelens.engine.geometry import flatten
from puzzlelens.engine.rules import Distinct
from puzzlelens.engine.sat import Formula
from puzzlelens.engine.tutor.ladder import ladder_of
from puzzlelens.engine.tutor.path import told
from puzzlelens.engine.tutor.position import board_of


def check_deductions(position, most=8, solution=None):
    """The first few of each finder. Returns how many there were of each technique."""
    board, checked = board_of(position), Counter()
    graph, layout = board.graph, board.graph.layout
    if solution:
        board.learn_solution(flatten(solution))
    with Formula(layout.options) as formula:
        for cell, options in enumerate(layout.options):
            if options:
                formula.add_cell(cell, options)
        # All the clues together would leave one solution, from which anything true follows.
        switches = {clue: formula.new_switch() for clue in position.puzzle.clues}
        for rule in layout.rules:
            rule.encode(formula, 0 if isinstance(rule, Distinct) else switches.get(rule.clue, 0))

        def literals(options):
            variables, each = formula.variables, graph.each_option(options)
            return [variables[c][d] for c, d in each if d in variables.get(c, ())]

        for technique, finder in ladder_of(graph.kind):
            for deduction in islice(finder(board), most):
                checked[technique] += 1
                step = told(position.puzzle, board, deduction)
                assert step.technique == technique
                assert step.placements or step.eliminations
                assert not deduction.needs & board.alive, step.text
                known = [-literal for literal in literals(deduction.needs)]
                known += [switches[clue] for clue in step.clues]
                assert formula.search(known), step.text
                for literal in literals(deduction.strikes):
                    assert formula.search([*known, literal]) is False, step.text
    return checked
