# cython: infer_types=True, nonecheck=False
"""`Switches`: inputs that are on or off, and those of a hand that policy and critic both have."""

from __future__ import annotations

from wopr.core import bits, solver
from wopr.core.codes import ACES
from wopr.engine import native, shapes, unmatched

ONE = 1


def _run_patterns() -> list[int]:
    """For five bits of partners and five of live cards around a card: one of 45, mirrors alike."""
    found = []
    for index in range(1024):
        states = [2 if index >> 5 + at & 1 else index >> at & 1 for at in range(5)]
        low, high = sorted([3 * states[1] + states[0], 3 * states[3] + states[4]])
        found.append(high * (high + 1) // 2 + low)
    return found


RUN_PATTERNS = _run_patterns()


class Switches:
    """The first `size` of `on` are on. Each group of switches follows the last, from `next`."""

    def __init__(self) -> None:
        self.on = [0] * 128
        self.size = self.next = 0

    def put(self, which: int, choices: int) -> None:
        """Turn on one of a group. The last stands for all beyond it."""
        self.on[self.size] = self.next + min(which, choices - 1)
        self.size += 1
        self.next += choices

    def hold(self, hand: int, most: int) -> None:
        """Take up a hand, with the `most` deadwood that may knock."""
        self.hand, self.most = hand, most
        self.loose = unmatched.loose_in(hand)
        self.runs = solver.runs_in(hand ^ self.loose)
        self.deadwood, self.count = bits.points(self.loose), native.count(self.loose)
        self.gins = self.knocks = 0

    def put_unmatched(self, live: int, likely: int) -> None:
        """Each unmatched card by its rank and outs, and by what lies around it.

        Outs are among the `live` cards, and whole melds are drawn from the `likely` ones. A card
        with no out is `idle`, and `hopeless` if no meld could be drawn to it either.
        """
        loose, partners = self.loose, self.loose | self.runs
        pairs = loose & ACES * shapes.paired_ranks(loose)
        self._one = pairs & ACES * unmatched.ranks_in(live)
        self._two, self._three = pairs & ACES * shapes.paired_ranks(live), 0
        self._add(loose & (partners >> 1 & live >> 2))
        self._add(loose & (partners << 1 & live << 2))
        self._add(loose & live << 1 & (partners >> 1 | partners << 2))
        self._add(loose & live >> 1 & (partners << 1 | partners >> 2))
        below, between = likely << 1 & likely << 2, likely << 1 & likely >> 1
        above, sets = likely >> 1 & likely >> 2, ACES * shapes.paired_ranks(likely)
        hopeful = (below | between) & (above | sets) | below & between | above & sets
        self.idle = loose & ~self._one
        self.hopeless = self.idle & ~(below | between | above | sets)
        melded, around = self.hand ^ loose, self.next + 104 + 630 * (self.count <= 4)
        while loose:
            card = native.lowest(loose)
            loose &= loose - 1
            outs = (self._one >> card & 1) + (self._two >> card & 1) + (self._three >> card & 1)
            self.on[self.size] = self.next + 8 * (card & 15) + 2 * outs + (hopeful >> card & 1)
            rank = ACES << (card & 15)
            mates = native.count(live & rank) + 4 * (pairs >> card & 1) + 7 * (melded & rank != 0)
            run = RUN_PATTERNS[(partners << 2 >> card & 31) << 5 | live << 2 >> card & 31]
            self.on[self.size + 1] = around + 14 * run + mates
            self.size += 2
        self.next += 104 + 2 * 630

    def _add(self, cards: int) -> None:
        self._three |= self._two & cards
        self._two |= self._one & cards
        self._one |= cards

    def gain(self, card: int) -> int:
        """One of 120, by what this out would do. It is noted among `gins` or `knocks`."""
        left = unmatched.loose_in(self.hand | ONE << card)
        after, count = unmatched.deadwood_after_throw(left), self.count
        result = 2 + (self.deadwood - after > 7) + (self.deadwood - after > 19)
        if after == 0:
            result = 0
            self.gins |= ONE << card
        elif after <= self.most:
            result = 1
            self.knocks |= ONE << card
        melded = max(0, min(3, count + 1 - native.count(left)))
        return 20 * ((count > 1) + (count > 2) + (count > 3) + (count > 4) + (count > 6)) + (
            5 * melded + result
        )
