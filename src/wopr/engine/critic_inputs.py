# cython: infer_types=True, nonecheck=False
"""`CriticInputs`: both hands of an imagined world, as a seat is about to draw from the stock."""

from __future__ import annotations

from wopr.core import bits, solver
from wopr.core.codes import ACES
from wopr.core.deal import Deal
from wopr.engine import native, shapes
from wopr.engine.dangers import Dangers
from wopr.engine.memory import Memory
from wopr.engine.switches import Switches

ONE = 1
HIGH_CARDS = ACES * 0b1111110000000


class CriticInputs:
    """`describe` sets the switches of the `mover`'s hand and of the `other`, in one form."""

    def __init__(self) -> None:
        self.mover, self.other = Switches(), Switches()
        self._to_mover, self._to_other = Dangers(), Dangers()

    def describe(self, deal: Deal, memory: Memory, stock: int, kind: int, other_kind: int) -> None:
        seat, size = deal._turn, deal._stock_size
        self._stock, self._stage = stock, (size < 21) + (size < 12)
        self._put_hand(self.mover, deal, memory, seat, 4 * kind + other_kind, self._to_mover)
        self._put_hand(self.other, deal, memory, 1 - seat, 4 * other_kind + kind, self._to_other)
        self._put_outs(self.mover, self.other, self._to_mover)
        self._put_outs(self.other, self.mover, self._to_other)
        self._put_risks(self.mover, self.other, self._to_other)
        self._put_risks(self.other, self.mover, self._to_mover)

    def _put_hand(
        self, row: Switches, deal: Deal, memory: Memory, seat: int, kinds: int, dangers: Dangers
    ) -> None:
        """It also counts the `dangers` that the other seat sees in throwing a card to this one."""
        hand, known = deal._hands[seat], deal._known[seat]
        dangers.count(memory, seat, self._stock | hand ^ known, known)
        row.size = row.next = 0
        row.hold(hand, deal._most)
        row.put(2 * deal._stock_size + (seat == deal._turn), 64)
        row.put(kinds, 16)
        row.put(min(4, native.count(known)) * 6 + min(5, memory.lowness[seat] // 4), 30)
        row.put(row.deadwood if row.deadwood < 24 else 16 + row.deadwood // 3, 40)
        row.put(6 * row.count + 2 * self._stage + (row.deadwood <= row.most), 66)
        row.put_unmatched(self._stock, self._stock)

    def _put_outs(self, row: Switches, other: Switches, dangers: Dangers) -> None:
        """A player keeps cards for outs that look live, and gets only those that are.

        Those that the other holds unmatched may yet be thrown: the idle, high and safe ones first.
        """
        band, outs = (row.count > 4) + (row.count > 7), shapes.outs(row.hand)
        cards, fresh = outs & (self._stock | other.loose), shapes.outs(row.loose) & ~row.hand
        while cards:
            card = native.lowest(cards)
            cards &= cards - 1
            place = self._stage
            if other.loose >> card & 1:
                soon = (HIGH_CARDS >> card & 1) + (dangers.level(card) < 5)
                place = 3 + 2 * (other.idle >> card & 1) + (soon > 0) + (soon > 1)
            row.on[row.size] = row.next + 8 * row.gain(card) + place
            row.size += 1
        row.next += 960
        row.put(8 * band + min(7, native.count(fresh & self._stock)), 24)
        row.put(5 * band + min(4, native.count(outs & ~fresh & self._stock)), 15)
        row.put(4 * band + min(3, native.count(fresh & (other.hand ^ other.loose))), 12)
        if row.count > 6:
            row.next += 78
            return
        highest = shapes.highest_value(row.loose)
        room, knocks = row.most - row.deadwood + highest, row.knocks
        if room >= highest:
            knocks, room = 0, min(highest, 4)
        lows = native.count(self._stock & ACES * ((ONE << max(0, room)) - 1))
        row.put(8 * self._stage + min(7, native.count(row.gins & self._stock)), 24)
        row.put(8 * self._stage + min(7, native.count(knocks & self._stock)), 24)
        row.put(10 * self._stage + min(9, lows * 16 // (native.count(self._stock) + 1)), 30)

    def _put_risks(self, row: Switches, other: Switches, dangers: Dangers) -> None:
        """Each unmatched card by how it looks and what it would do for the other; a showdown."""
        cards, wanted = row.loose, shapes.outs(other.hand)
        while cards:
            card = native.lowest(cards)
            cards &= cards - 1
            use = (wanted >> card & 1) + (other.knocks >> card & 1) + 2 * (other.gins >> card & 1)
            height = (card & 15 > 2) + (card & 15 > 6)
            which = 24 * (dangers.level(card) // 2) + 6 * use + 2 * height + (row.idle >> card & 1)
            row.on[row.size] = row.next + which
            row.size += 1
        row.next += 192
        row.put(4 * min(3, native.count(row.idle)) + min(3, native.count(row.hopeless)), 16)
        laid = solver.reachable(row.hand ^ row.loose ^ row.runs, row.runs, other.loose)
        defence = bits.points(other.loose ^ laid)
        row.put((bits.points(laid) + 1) // 2, 10)
        row.put(defence, 16)
        if row.deadwood <= row.most:
            lead = defence - row.deadwood
            row.put(max(0, min(lead + 6, (lead + 18) // 2)), 24)
