"""The search behind naked subsets, hidden subsets and fish: n sets with n members in all."""

from functools import lru_cache


# Most houses are as they were a step ago, so most calls are repeats.
@lru_cache(maxsize=8192)
def tight_subsets(sets: tuple[int, ...], size: int) -> tuple[tuple[tuple[int, ...], int], ...]:
    """The indices and the union of each choice of `size` sets whose union has `size` members.

    Sets of fewer than two members are left out: those are singles.
    """
    usable = [(index, mask) for index, mask in enumerate(sets) if 2 <= mask.bit_count() <= size]
    choices: list[tuple[tuple[int, ...], int]] = [((), 0)]
    for _ in range(size):
        choices = [
            ((*chosen, index), union | mask)
            for chosen, union in choices
            for index, mask in usable
            if (not chosen or index > chosen[-1]) and (union | mask).bit_count() <= size
        ]
    return tuple(choice for choice in choices if choice[1].bit_count() == size)
