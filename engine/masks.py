"""Small sets as the bits of an integer. A set of digits has bit 0 for the digit 1."""

from collections.abc import Iterable, Iterator
from functools import lru_cache


def members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def first(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def mask_of(indices: Iterable[int]) -> int:
    mask = 0
    for index in indices:
        mask |= 1 << index
    return mask


def bit_of(digit: int) -> int:
    return 1 << digit - 1


def digits_up_to(largest: int) -> int:
    return (1 << largest) - 1


@lru_cache(maxsize=4096)
def digits_in(options: int) -> tuple[int, ...]:
    return tuple(bit + 1 for bit in range(options.bit_length()) if options >> bit & 1)
