"""How `print` and a notebook show our results."""

from collections.abc import Callable
from typing import ClassVar


class Shown:
    """The engine cannot draw, so the package hands it these two functions as it is imported."""

    as_text: ClassVar[Callable[["Shown"], str]] = repr
    as_svg: ClassVar[Callable[["Shown"], str | None]] = lambda _: None

    def __str__(self) -> str:
        return Shown.as_text(self)

    def _repr_svg_(self) -> str | None:
        return Shown.as_svg(self)
