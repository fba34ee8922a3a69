# cython: infer_types=True
"""Small questions about masks of cards that a player asks, and the rules do not."""

from wopr.core import solver
from wopr.core.codes import ACES, ALL_CARDS
from wopr.engine import native

ONE = 1


def paired_ranks(mask: int) -> int:
    """The ranks held twice or more, as one lane."""
    a, b, c, d = mask, mask >> 16, mask >> 32, mask >> 48
    return ((a | b) & (c | d) | a & b | c & d) & 8191


def outs(mask: int) -> int:
    """The other cards that would stand in a meld with these."""
    runs = mask << 1 & mask << 2 | mask >> 1 & mask >> 2 | mask << 1 & mask >> 1
    return (runs | ACES * paired_ranks(mask)) & ALL_CARDS & ~mask


def unmatched(mask: int) -> int:
    rest = mask
    ranks = solver.set_ranks(mask)
    if ranks:
        sets = mask & ACES * ranks
        rest &= ~(solver.default_sets(mask) if sets & solver.runs_in(mask) else sets)
    return rest & ~solver.runs_in(rest)


def highest_value(mask: int) -> int:
    return min(10, native.length((mask | mask >> 16 | mask >> 32 | mask >> 48) & 8191))


def left_after(hand: int, card: int) -> int:
    """The unmatched cards after drawing `card` and throwing the best of the others."""
    eleven = hand | ONE << card
    loose = unmatched(eleven)
    if native.count(loose) <= 2:  # near gin, another spread of the eleven may do better
        return unmatched(eleven ^ ONE << solver.best_discard(eleven, hand))
    highest = loose & hand & ACES * (8191 << highest_value(loose & hand) - 1 & 8191)
    return loose ^ ONE << native.lowest(highest)


def melds_through(card: int, pool: int) -> int:
    """How many melds of three hold `card` and two cards of `pool`."""
    one = ONE << card
    cards = pool | one
    mates = native.count(pool & ~one & ACES << (card & 15))
    starts = cards & cards >> 1 & cards >> 2 & (one | one >> 1 | one >> 2)
    return native.count(starts) + (mates * (mates - 1) >> 1)
