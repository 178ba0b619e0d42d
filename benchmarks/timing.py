"""CPU time, which other work on the machine disturbs less than it does the clock."""

import sys
from collections.abc import Callable, Collection
from functools import cache
from time import process_time
from typing import Any, TypeVar

from puzzlelens.engine.layout import forget_layouts

Result = TypeVar("Result")

# These depend on sizes and shapes alone: on no grid, target or option.
GENERAL_TABLES = {"_by_result", "_orders", "all_apart", "digits_in"}


def timed_afresh(job: Callable[[], Result], kept: Collection[str] = ()) -> tuple[Result, float]:
    """Its result and its milliseconds, with the engine's caches emptied first, but the `kept`."""
    forget_layouts()
    for function in _cached_functions(len(sys.modules)):
        if function.__name__ not in kept:
            function.cache_clear()
    start = process_time()
    result = job()
    return result, 1000 * (process_time() - start)


@cache
def _cached_functions(module_count: int) -> set[Any]:
    """Looked for again whenever a module has been loaded."""
    engine = [each for name, each in sys.modules.items() if name.startswith("puzzlelens.engine")]
    values = (value for module in engine for value in vars(module).values())
    return {value for value in values if hasattr(value, "cache_clear")}
