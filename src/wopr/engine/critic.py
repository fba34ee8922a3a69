# cython: infer_types=True, nonecheck=False
"""The critic: how a playout would end, judged from both hands as a seat is about to draw.

It sees an imagined world, never the true one. The players that it foresees still play blind.
"""

from __future__ import annotations

from wopr.core import bits, solver
from wopr.core.codes import ACES
from wopr.core.deal import Deal
from wopr.engine import native, shapes, unmatched
from wopr.engine.layers import Layers
from wopr.engine.network import Floats
from wopr.engine.unmatched import OutCounts

HIGH_CARDS = ACES * 0b1111110000000


class CriticInputs:
    """After `describe`, the first `size` of `on` are on. Side 0 is the mover's."""

    def __init__(self) -> None:
        self.on, self._counts = [0] * 96, OutCounts()
        self._hands, self._loose, self._runs = [0] * 2, [0] * 2, [0] * 2
        self._idle, self._hopeless, self._known = [0] * 2, [0] * 2, [0] * 2

    def describe(self, deal: Deal, stock: int, kind: int, other_kind: int) -> None:
        self._stock, self._most = stock, deal._most
        self._stage = (deal._stock_size < 21) + (deal._stock_size < 12)
        self.size = self._next = 0
        self._put(deal._stock_size, 32)
        self._put(4 * kind + other_kind, 16)
        for side in range(2):
            self._hands[side] = deal._hands[deal._turn ^ side]
            self._known[side] = deal._known[deal._turn ^ side]
            self._put_cards(side)
        for side in range(2):
            self._put_outs(side)
            self._put_showdown(side)

    def _put(self, which: int, choices: int) -> None:
        self.on[self.size] = self._next + min(which, choices - 1)
        self.size += 1
        self._next += choices

    def _put_both(self, cards: int, choices: int, others: int) -> None:
        which = 3 * min(choices - 1, native.count(cards)) + min(2, native.count(others))
        self._put(which, 3 * choices)

    def _put_cards(self, side: int) -> None:
        """A player keeps cards for outs that look live, and gets only those that are."""
        hand = self._hands[side]
        self._loose[side] = loose = unmatched.loose_in(hand)
        self._runs[side] = runs = solver.runs_in(hand ^ loose)
        self._counts.count(loose, loose | runs, self._stock, self._stock)
        self._idle[side], self._hopeless[side] = loose & ~self._counts.one, self._counts.hopeless
        while loose:
            self.on[self.size] = self._next + self._counts.switch(native.lowest(loose))
            self.size += 1
            loose &= loose - 1
        self._next += 104

    def _put_outs(self, side: int) -> None:
        hand, loose, theirs = self._hands[side], self._loose[side], self._loose[1 - side]
        deadwood, count = bits.points(loose), native.count(loose)
        band = (count > 4) + (count > 7)
        self._put(deadwood if deadwood < 24 else 16 + deadwood // 3, 40)
        self._put(6 * count + 2 * self._stage + (deadwood <= self._most), 66)
        outs, fresh = shapes.outs(hand), shapes.outs(loose) & ~hand
        self._put(8 * band + min(7, native.count(fresh & self._stock)), 24)
        self._put(5 * band + min(4, native.count(outs & ~fresh & self._stock)), 15)
        self._put(4 * band + min(3, native.count(fresh & self._hands[1 - side] & ~theirs)), 12)
        # Outs that the other player holds unmatched may yet be thrown, the idle and high first.
        idle, coming = self._idle[1 - side], fresh & theirs
        high, low = (
            native.count(coming & idle & HIGH_CARDS),
            native.count(coming & idle & ~HIGH_CARDS),
        )
        self._put(9 * band + 3 * min(2, high) + min(2, low), 27)
        self._put_both(coming & ~idle, 4, outs & ~fresh & theirs)
        known = self._known[side]
        warned = (
            ACES * unmatched.ranks_in(known) | known << 1 | known >> 1 | known << 2 | known >> 2
        )
        self._put_both(known, 4, outs & theirs & warned)
        self._put_both(self._idle[side], 4, self._hopeless[side])
        if count <= 6:
            self._put_finish(side, outs & (self._stock | theirs))
        else:
            self._next += 101

    def _put_finish(self, side: int, outs: int) -> None:
        """The cards that would give gin or a knock, by where they lie."""
        hand, loose, theirs = self._hands[side], self._loose[side], self._loose[1 - side]
        gins = knocks = 0
        while outs:
            card = native.lowest(outs)
            after = unmatched.deadwood_with(hand, card)
            if after == 0:
                gins |= bits.bit(card)
            elif after <= self._most:
                knocks |= bits.bit(card)
            outs &= outs - 1
        highest = min(10, native.length(unmatched.ranks_in(loose)))
        room = self._most - bits.points(loose) + highest
        if room >= highest:
            knocks, room = 0, min(highest, 4)
        lows = native.count(self._stock & ACES * (bits.bit(max(0, room)) - 1))
        idle = self._idle[1 - side]
        self._put(8 * self._stage + min(7, native.count(gins & self._stock)), 24)
        self._put(8 * self._stage + min(7, native.count(knocks & self._stock)), 24)
        self._put_both(gins & idle, 3, gins & theirs & ~idle)
        self._put_both(knocks & idle, 3, knocks & theirs & ~idle)
        self._put(10 * self._stage + min(9, lows * 16 // (native.count(self._stock) + 1)), 30)
        self._put(native.count((gins | knocks) & theirs & HIGH_CARDS), 5)

    def _put_showdown(self, side: int) -> None:
        """What the other player would be left with, after lay-offs on these melds."""
        runs, theirs = self._runs[side], self._loose[1 - side]
        laid = solver.reachable(self._hands[side] ^ self._loose[side] ^ runs, runs, theirs)
        deadwood, defence = bits.points(self._loose[side]), bits.points(theirs ^ laid)
        self._put((bits.points(laid) + 1) // 2, 10)
        self._put(defence, 16)
        if deadwood <= self._most:
            self._put(max(0, min(defence - deadwood + 6, (defence - deadwood + 18) // 2)), 24)
        else:
            self._next += 24


class Critic:
    """For one mover. `judge` leaves in `values` what `heads` make of its last hidden layer."""

    def __init__(self, layers: Layers, setting: Floats, heads: Floats) -> None:
        self._layers, self._inputs = layers, CriticInputs()
        self._start, self._heads = layers.start(setting), heads.reshape(-1).tolist()
        self._hidden, self.values = [0.0] * 32, [0.0] * 3

    def judge(self, deal: Deal, stock: int, kind: int, other_kind: int) -> None:
        inputs, layers = self._inputs, self._layers
        inputs.describe(deal, stock, kind, other_kind)
        native.critic(self._hidden, self._start, layers.table, inputs.on, inputs.size, layers.upper)
        points, chance, worth = self._heads[96], self._heads[97], self._heads[98]
        for unit in range(32):
            points += self._hidden[unit] * self._heads[3 * unit]
            chance += self._hidden[unit] * self._heads[3 * unit + 1]
            worth += self._hidden[unit] * self._heads[3 * unit + 2]
        self.values[0], self.values[1], self.values[2] = points, chance, worth
