"""Naked and hidden singles on bitmasks: cheap, and all that most published puzzles need."""

from collections.abc import Sequence

from .layout import Layout


def propagate(layout: Layout, givens: Sequence[int]) -> list[int] | None:
    """Each cell's options once no single is left, or None on a contradiction."""
    options = [
        room & 1 << digit - 1 if digit else room
        for room, digit in zip(layout.options, givens, strict=True)
    ]
    if 0 in options:
        return None
    peers = layout.peers
    open_houses = layout.houses
    placed = [cell for cell, mask in enumerate(options) if not mask & mask - 1]
    while placed:
        # The list grows as it is walked: a peer left with one option is placed in its turn.
        for cell in placed:
            bit = options[cell]
            for peer in peers[cell]:
                if options[peer] & bit:
                    options[peer] = mask = options[peer] ^ bit
                    if not mask & mask - 1:
                        if not mask:
                            return None
                        placed.append(peer)

        placed = []
        houses, open_houses = open_houses, []
        for house in houses:
            once = twice = settled = 0
            for cell in house:
                mask = options[cell]
                twice |= once & mask
                once |= mask
                if not mask & mask - 1:
                    settled |= mask
            if once.bit_count() < len(house):
                return None
            if settled != once:
                open_houses.append(house)
            if hidden := once & ~twice & ~settled:
                for cell in house:
                    if bit := options[cell] & hidden:
                        if bit & bit - 1:
                            return None
                        options[cell] = bit
                        placed.append(cell)
    return options
