# cython: infer_types=True
"""`Prospects`: the ways in which ten cards could be made up into three melds, or into gin."""

from __future__ import annotations

from wopr.core import bits
from wopr.core.codes import ACES
from wopr.engine import shapes
from wopr.engine.rows import Rows

ROOM = 40  # melds of one size


class Prospects:
    """`ease` is how easily each unseen card may be had. A way counts as the product of it."""

    def __init__(self) -> None:
        self.ease = [0.0] * 64
        self._melds = [0] * 120
        self._weights = [0.0] * 120
        self._missing = [0] * 120
        self._by_missing = [0.0] * 363  # each weight in one of three places; then three zeros
        self._sizes = [0] * 3
        self._ways = [0.0] * 24

    def put(self, row: Rows, hand: int, loose: int, unseen: int) -> None:
        """Ways to two melds, three melds and gin, by the number of cards still missing."""
        few = bits.count(loose) <= 4
        self._list_melds(hand, loose if few else 0, unseen)
        for at in range(24):
            self._ways[at] = 0.0
        for one in range(self._sizes[0]):
            for two in range(one):
                missing = self._missing[one] + self._missing[two]
                if missing <= 2 and not self._melds[one] & self._melds[two]:
                    both = self._melds[one] | self._melds[two]
                    weight = self._weights[one] * self._weights[two]
                    self._ways[missing] += weight
                    self._complete(8 + missing, both, weight, 0, two)
                    if missing < 2 or few:
                        self._complete(16 + missing, both, weight, ROOM, ROOM + self._sizes[1])
        for one in range(2 * ROOM, 2 * ROOM + self._sizes[2]):
            way = 16 + self._missing[one]
            self._complete(way, self._melds[one], self._weights[one], 2 * ROOM, one)
        for at in range(1, 3):
            row.squash(self._ways[at] / 4)
        for at in range(1, 4):
            row.squash(self._ways[8 + at] / 4)
        for at in range(1, 5):
            row.squash(self._ways[16 + at] / 2)
            row.squash(self._ways[16 + at] / 12)

    def _complete(self, way: int, used: int, weight: float, first: int, end: int) -> None:
        none = one = two = 0.0
        for at in range(first, end):
            fits = 3 * (ROOM * 3 if used & self._melds[at] else at)  # no branch to mispredict
            none += self._by_missing[fits]
            one += self._by_missing[fits + 1]
            two += self._by_missing[fits + 2]
        self._ways[way] += weight * none
        self._ways[way + 1] += weight * one
        self._ways[way + 2] += weight * two

    def _list_melds(self, hand: int, lone: int, unseen: int) -> None:
        """Melds of three to five that lack two cards at most. One card will do if it is `lone`."""
        self._hand, self._pool = hand, hand | unseen
        for size in range(3):
            self._sizes[size] = 0
        pool = self._pool
        threes = pool & pool >> 1 & pool >> 2
        near = hand & hand >> 1 | hand & hand >> 2 | hand >> 1 & hand >> 2
        self._add_runs(threes & (near | lone | lone >> 1 | lone >> 2), 3)
        self._add_runs(threes & threes >> 1 & (near | near >> 1), 4)
        self._add_runs(threes & threes >> 2 & (near | near >> 1 | near >> 2), 5)
        ranks = shapes.paired_ranks(hand) | (lone | lone >> 16 | lone >> 32 | lone >> 48) & 8191
        while ranks:
            four = ACES << bits.lowest(ranks)
            ranks &= ranks - 1
            self._add(four, 4)
            for suit in range(4):
                self._add(four ^ bits.bit(bits.lowest(four) + 16 * suit), 3)

    def _add_runs(self, starts: int, size: int) -> None:
        while starts:
            self._add((bits.bit(size) - 1) << bits.lowest(starts), size)
            starts &= starts - 1

    def _add(self, meld: int, size: int) -> None:
        lacking = meld & ~self._hand
        missing = bits.count(lacking)
        if meld & ~self._pool or missing > 2 or self._sizes[size - 3] == ROOM:
            return
        at = ROOM * (size - 3) + self._sizes[size - 3]
        self._sizes[size - 3] += 1
        self._melds[at], self._missing[at], self._weights[at] = meld, missing, 1.0
        while lacking:
            self._weights[at] *= self.ease[bits.lowest(lacking)]
            lacking &= lacking - 1
        for lack in range(3):
            self._by_missing[3 * at + lack] = self._weights[at] if lack == missing else 0.0
