# cython: infer_types=True, nonecheck=False
"""`Dangers`: how likely each card is to suit a hidden hand, counted for all cards at once."""

from __future__ import annotations

from wopr.core.codes import ACES
from wopr.engine import shapes, unmatched
from wopr.engine.memory import Memory

SURE = 15


class Dangers:
    """A card's level counts the melds that it could make, and the likelier ones several times.

    Cards near those that the seat threw are `cold`; near those it took, `warm`.
    """

    def count(self, memory: Memory, seat: int, unseen: int, known: int) -> None:
        """For `seat`, which holds the `known` cards and some of the `unseen`."""
        pool, lately = unseen | known, memory.lately(seat)
        spurned = memory.thrown[seat] | memory.passed[seat]
        self.warm = unseen & unmatched.near(known)
        self.cold = unseen & unmatched.near(memory.thrown[seat]) & ~self.warm
        self.sure = shapes.outs(known)
        likely = pool & ~self.cold
        self._ones = self._twos = self._fours = self._eights = 0
        # A seat that let a card go was not then holding a pair which that card would have melded.
        sides = pool & pool >> 1 & ~(lately << 1 | lately >> 2)
        self._add_runs(sides, pool & pool >> 2 & ~(lately >> 1))
        sides = likely & likely >> 1 & ~(spurned << 1 | spurned >> 2)
        self._add_runs(sides, likely & likely >> 2 & ~(spurned >> 1))
        sets = ACES * (shapes.paired_ranks(pool) & ~unmatched.ranks_in(lately))
        self._add(sets)
        sets &= ~(ACES * unmatched.ranks_in(spurned))
        self._add(sets)
        self._add(sets)
        if known:
            runs = (known & pool >> 1 | pool & known >> 1) & ~(lately << 1 | lately >> 2)
            cards = runs << 2 | runs >> 1 | known << 1 & pool >> 1 | pool << 1 & known >> 1
            cards |= sets & ACES * unmatched.ranks_in(known)
            for _ in range(5):
                self._add(cards)

    def _add_runs(self, sides: int, gaps: int) -> None:
        """Pairs side by side and pairs with a gap, each marked by its lower card."""
        self._add(sides << 2)
        self._add(sides >> 1)
        self._add(gaps << 1)

    def _add(self, cards: int) -> None:
        """One more for each of these cards, in binary."""
        twos = self._ones & cards
        fours = self._twos & twos
        self._eights |= self._fours & fours
        self._ones ^= cards
        self._twos ^= twos
        self._fours ^= fours

    def level(self, card: int) -> int:
        """From 0 to `SURE`."""
        if self.sure >> card & 1:
            return SURE
        low = (self._ones >> card & 1) + 2 * (self._twos >> card & 1)
        return low + 4 * (self._fours >> card & 1) + 8 * (self._eights >> card & 1)
