"""The commands' answers by the name of what they show, for a program or a page that draws one."""

from collections.abc import Sequence

from ..engine.tutor import Option
from ..vision.reading import Reading
from .analyze import AnalyzeAnswer
from .check import CheckAnswer, WhyAnswer
from .common.answer import Answer
from .hint import HintAnswer, HintOptions
from .solve import SolveAnswer

PLAIN_ANSWERS = {
    "solution": SolveAnswer,
    "mistakes": CheckAnswer,
    "why": WhyAnswer,
    "doubts": Answer,
}


def answer_for(
    reading: Reading,
    show: str,
    timeout: float,
    step: int | None = None,
    struck: Sequence[Option] = (),
) -> Answer:
    if show == "hint":
        return HintAnswer(reading, HintOptions(timeout, step=step), struck)
    return AnalyzeAnswer(reading, timeout) if show == "bands" else PLAIN_ANSWERS[show](reading)
