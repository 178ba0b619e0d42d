"""Solve as a person does, and say why: hints, explanations and grades.

`hint`, `next_step`, `explain` and `grade` first prove that the givens have one solution, and raise
`NoSolutionError` or `SeveralSolutionsError` if not. At the timeout `explain` returns the steps it
has, and the others raise `TimeLimitError`. `hint` reports a player's mistakes, while `next_step`
and `explain` raise `MistakeError` for a position that holds one.

To show the options before each step, replay the path:

    explanation = explain(puzzle)
    position = explanation.start
    for step in explanation.steps:
        draw(position, step)
        position = position.apply(step)
"""

from ..errors import MistakeError, NoSolutionError, SeveralSolutionsError, TimeLimitError
from .generation import generate_graded, generate_needing
from .grading import LABELS, Grade, grade
from .ladder import TECHNIQUES
from .lessons import Explanation, Hint, explain, hint, instances, next_step
from .position import Position
from .step import Link, Node, Option, Step

__all__ = [
    "LABELS",
    "TECHNIQUES",
    "Explanation",
    "Grade",
    "Hint",
    "Link",
    "MistakeError",
    "NoSolutionError",
    "Node",
    "Option",
    "Position",
    "SeveralSolutionsError",
    "Step",
    "TimeLimitError",
    "explain",
    "generate_graded",
    "generate_needing",
    "grade",
    "hint",
    "instances",
    "next_step",
]
