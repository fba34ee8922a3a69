# cython: infer_types=True, nonecheck=False
"""Quick answers about unmatched cards, for the networks that run inside playouts.

They serve as inputs only. A knock is still spread and scored by core.
"""

from __future__ import annotations

from wopr.core import bits
from wopr.core.codes import ACES
from wopr.engine import native, shapes

ONE = 1


def ranks_in(mask: int) -> int:
    return (mask | mask >> 16 | mask >> 32 | mask >> 48) & 8191


def loose_in(mask: int) -> int:
    """The unmatched cards of any one spread of least deadwood."""
    a, b, c, d = mask, mask >> 16, mask >> 32, mask >> 48
    ranks = (a & b & (c | d) | c & d & (a | b)) & 8191
    contested = ranks & ranks_in(mask ^ _outside_runs(mask))
    mask &= ~(ACES * (ranks ^ contested))
    return _least_loose(mask, contested) if contested else _outside_runs(mask)


def _outside_runs(mask: int) -> int:
    starts = mask & mask >> 1 & mask >> 2
    return mask ^ (starts | starts << 1 | starts << 2)


def _least_loose(mask: int, ranks: int) -> int:
    if not ranks:
        return _outside_runs(mask)
    others, rank = ranks & (ranks - 1), native.lowest(ranks)
    four = ACES << rank
    best = _least_loose(mask, others)
    for suit in range(-1, 4 if mask & four == four else 0):
        other = _least_loose(mask & ~four | (ONE << 16 * suit + rank if suit >= 0 else 0), others)
        if bits.points(other) < bits.points(best):
            best = other
    return best


def deadwood_after_throw(loose: int) -> int:
    """The deadwood of these unmatched cards, less the highest."""
    return bits.points(loose) - shapes.highest_value(loose)


def near(mask: int) -> int:
    """The cards of the same ranks, and those next to these in their suits."""
    return ACES * ranks_in(mask) | mask << 1 | mask >> 1
