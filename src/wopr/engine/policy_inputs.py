# cython: infer_types=True, nonecheck=False
"""`PolicyInputs`: a move as the playout policy sees it, in counts that take a few instructions."""

from __future__ import annotations

from wopr.core import solver
from wopr.core.codes import ACES, NO_CARD
from wopr.core.deal import Deal
from wopr.engine import native, shapes, unmatched
from wopr.engine.dangers import Dangers
from wopr.engine.layout import KNOCKING
from wopr.engine.memory import Memory
from wopr.engine.switches import Switches

ONE = 1
HIGH_CARDS = ACES * 0b1111100000000


class PolicyInputs:
    """Call `face` for a turn, and `describe` for a move. That sets the `switches`."""

    def __init__(self) -> None:
        self.switches, self.dangers = Switches(), Dangers()

    def face(self, deal: Deal, memory: Memory, unseen: int, kind: int) -> None:
        """For the mover, a player of this `kind`. Of the deal it looks only at what is public."""
        row, seat, other = self.switches, deal._turn, 1 - deal._turn
        known, stock = deal._known[other], deal._stock_size
        self._unseen, self._known, self._shown = unseen, known, deal._known[seat]
        self._thrown, self._passed = memory.thrown[other], memory.passed[other]
        self._own_thrown = memory.thrown[seat]
        self.dangers.count(memory, other, unseen, known)
        self._most, self._stage = deal._most, (stock < 24) + (stock < 15)
        row.size = row.next = 0
        row.put(stock, 32)
        row.put(min(4, native.count(known)) * 10 + min(9, memory.lowness[other] // 3), 50)
        row.put(4 * memory.last[other] + (memory.took[other] & 3), 44)
        row.put(4 * min(3, native.count(known & solver.meldable(known)) // 2) + kind, 16)
        self._turn_size, self._turn_next = row.size, row.next

    def describe(self, kept: int, taken: int, thrown: int, kind: int) -> None:
        """The cards `kept` after a move of this kind, with the mask of any card `taken` for it.

        `thrown` is `NO_CARD` when `WAITING`.
        """
        row = self.switches
        row.size, row.next = self._turn_size, self._turn_next
        row.hold(kept, self._most)
        row.put(3 * kind + self._stage, 12)
        if kind == KNOCKING:
            layoffs = solver.fitting(kept ^ row.loose ^ row.runs, row.runs)
            row.put(11 * self._stage + row.deadwood, 33)
            row.put(native.count(layoffs & self._unseen & ~self.dangers.cold), 6)
            row.put(native.count(layoffs & self._unseen & ~HIGH_CARDS), 6)
            row.put(native.count(layoffs & self._known), 3)
            return
        row.next += 48
        row.put(row.deadwood if row.deadwood < 30 else 15 + row.deadwood // 2, 52)
        row.put(6 * row.count + 2 * self._stage + (row.deadwood <= self._most), 66)
        row.put_unmatched(self._unseen, self._unseen & ~self.dangers.warm)
        self._put_risks()
        self._put_outs((self._shown | taken) & kept, thrown)
        if thrown != NO_CARD:
            self._put_danger(thrown)

    def _put_risks(self) -> None:
        """How hard each unmatched card will be to get rid of."""
        row = self.switches
        cards = row.loose
        while cards:
            card = native.lowest(cards)
            cards &= cards - 1
            height = (card & 15 > 2) + (card & 15 > 6)
            which = 6 * self.dangers.level(card) + 2 * height + (row.idle >> card & 1)
            row.on[row.size] = row.next + which
            row.size += 1
        row.next += 96
        row.put(4 * min(3, native.count(row.idle)) + min(3, native.count(row.hopeless)), 16)

    def _put_outs(self, shown: int, thrown: int) -> None:
        """Each out by what it would do, and by how likely the opponent is to keep it."""
        row = self.switches
        cards = outs = shapes.outs(row.hand) & self._unseen
        fresh, warned = outs & shapes.outs(row.loose), unmatched.near(shown)
        baited = unmatched.near(self._own_thrown | (0 if thrown == NO_CARD else ONE << thrown))
        while cards:
            card = native.lowest(cards)
            cards &= cards - 1
            level = self.dangers.level(card)
            kept = (level > 1) + (level > 4) + (level > 9)
            row.on[row.size] = row.next + 4 * row.gain(card) + kept
            look = 2 if warned >> card & 1 else baited >> card & 1
            sort = 2 * (fresh >> card & 1) + (HIGH_CARDS >> card & 1)
            row.on[row.size + 1] = row.next + 480 + 12 * level + 4 * look + sort
            row.size += 2
        row.next += 480 + 192
        band = (row.count > 4) + (row.count > 7)
        row.put(9 * band + min(8, native.count(fresh)), 27)
        row.put(6 * ((row.count > 1) + (row.count > 4)) + min(5, native.count(outs ^ fresh)), 18)
        if row.count > 5:
            row.next += 57
            return
        highest = shapes.highest_value(row.loose)
        far = row.deadwood > self._most
        room = max(0, self._most - row.deadwood + highest) if far else min(highest - 1, 4)
        lows = native.count(self._unseen & ACES * ((ONE << max(0, room)) - 1))
        row.put(9 * self._stage + min(8, native.count(row.gins)), 27)
        row.put(native.count(row.knocks) * far, 10)
        row.put(10 * far + min(9, lows * 16 // (native.count(self._unseen) + 1)), 20)

    def _put_danger(self, card: int) -> None:
        row, one, rank = self.switches, ONE << card, ACES << (card & 15)
        pool = self._unseen | self._known
        likely, runs = pool & ~self.dangers.cold, _runs_through(one, pool)
        row.put(3 * (card & 15) + self._stage, 39)
        row.put(6 * self.dangers.level(card) + 2 * self._stage + (HIGH_CARDS >> card & 1), 96)
        row.put(4 * runs + _runs_through(one, likely), 16)
        seen = 2 if self._thrown & rank else self._passed & rank != 0
        row.put(12 * seen + 4 * self._stage + native.count(pool & rank), 36)
        by_known = runs - _runs_through(one, self._unseen)
        mates = min(2, native.count(self._known & rank))
        row.put(12 * (self.dangers.sure >> card & 1) + 4 * mates + by_known, 24)
        near, far = one << 1 | one >> 1, one << 2 | one >> 2
        thrown = (self._thrown & near != 0) + 2 * (self._thrown & far != 0)
        row.put(4 * runs + thrown + 16 * (self._passed & (near | far) != 0), 32)
        row.put(4 * native.count(pool & rank) + native.count(likely & rank), 16)


def _runs_through(one: int, pool: int) -> int:
    cards = pool | one
    return native.count(cards & cards >> 1 & cards >> 2 & (one | one >> 1 | one >> 2))
