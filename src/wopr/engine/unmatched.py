# cython: infer_types=True, nonecheck=False
"""Quick answers about unmatched cards, for the networks that run inside playouts.

They serve as inputs only. A knock is still spread and scored by core.
"""

from __future__ import annotations

from wopr.core import bits
from wopr.core.codes import ACES
from wopr.engine import native, shapes

ONE = 1


class OutCounts:
    """Unmatched cards with at least `one`, `two` or `three` outs.

    A card is `hopeful` if two melds could yet be drawn to it alone, and `hopeless` if none could.
    """

    def count(self, loose: int, partners: int, live: int, likely: int) -> None:
        """Outs are among the `live` cards, and whole melds are drawn from the `likely` ones."""
        pairs = loose & ACES * shapes.paired_ranks(loose)
        self.one = pairs & ACES * ranks_in(live)
        self.two = pairs & ACES * shapes.paired_ranks(live)
        self.three = 0
        self._add(loose & (partners >> 1 & live >> 2))
        self._add(loose & (partners << 1 & live << 2))
        self._add(loose & live << 1 & (partners >> 1 | partners << 2))
        self._add(loose & live >> 1 & (partners << 1 | partners >> 2))
        below, between = likely << 1 & likely << 2, likely << 1 & likely >> 1
        above, sets = likely >> 1 & likely >> 2, ACES * shapes.paired_ranks(likely)
        self.hopeful = (below | between) & (above | sets) | below & between | above & sets
        self.hopeless = loose & ~(below | between | above | sets | self.one)

    def _add(self, cards: int) -> None:
        self.three |= self.two & cards
        self.two |= self.one & cards
        self.one |= cards

    def switch(self, card: int) -> int:
        """One of 104, by the card's rank, its outs and its hope."""
        outs = (self.one >> card & 1) + (self.two >> card & 1) + (self.three >> card & 1)
        return 8 * (card & 15) + 2 * outs + (self.hopeful >> card & 1)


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


def deadwood_with(hand: int, card: int) -> int:
    """The deadwood after drawing `card` and throwing the highest unmatched card."""
    loose = loose_in(hand | ONE << card)
    return bits.points(loose) - min(10, native.length(ranks_in(loose)))
