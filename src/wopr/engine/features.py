# cython: infer_types=True, boundscheck=False, wraparound=False, initializedcheck=False
"""`Options`: the positions that a seat's moves lead to, as rows for the play and knock networks."""

from __future__ import annotations

from wopr.core import bits, solver
from wopr.core.codes import ACES, FULL_STOCK, NO_CARD
from wopr.engine import shapes
from wopr.engine.belief_inputs import BeliefInputs
from wopr.engine.layout import (
    CONTEXT_SIZE,
    GINS,
    KNOCK_SIZE,
    KNOCKS,
    LOOSE,
    PLAY_SIZE,
    WANTED,
)
from wopr.engine.prospects import Prospects
from wopr.engine.rows import Rows

SLOTS = 7  # unmatched cards that are described one by one
SLOT_SIZE = 7


class Options:
    """Call `face` with a seat's sight, and then add its moves."""

    def __init__(self, room: int) -> None:
        self.plays = Rows(PLAY_SIZE, room)
        self.knocks = Rows(KNOCK_SIZE, room)
        self._prospects = Prospects()
        self._free = [0.0] * 64
        self._coming = [0.0] * 64
        self._after = [0.0] * 100
        self._sums = [0.0] * 16
        self._order = [0.0] * 64

    def clear(self) -> None:
        self.plays.clear()
        self.knocks.clear()

    def face(self, sight: BeliefInputs, group: int, drawn: int) -> None:
        """The seat has drawn `drawn`: the top discard, an unseen card, or as yet `NO_CARD`."""
        self._sight, self._group = sight, group
        one = 0 if drawn == NO_CARD else bits.bit(drawn)
        self._hand, self._unseen = sight.hand | one, sight.unseen & ~one
        self._taken = one & ~sight.unseen
        self._stock = sight.stock - 1 if one & sight.unseen else sight.stock
        self._limit = min(sight.most, sight.limit)
        self._mass = 1e-6
        for card in range(64):
            unseen = self._unseen >> card & 1
            self._free[card] = sight.free(card) if unseen else 0.0
            self._coming[card] = sight.coming(card) if unseen else 0.0
            self._prospects.ease[card] = self._free[card] + self._coming[card]
            self._mass += self._free[card]

    def add_wait(self) -> None:
        """The seat leaves the top discard: it draws from the stock, or passes an offer."""
        self._add_play(self._hand, NO_CARD, True)

    def add_discard(self, card: int) -> None:
        self._add_play(self._hand ^ bits.bit(card), card, False)

    def add_thrown(self, card: int) -> None:
        """The other seat is to move, and may take `card`, unless that is `NO_CARD`."""
        self._add_play(self._hand, card, False)

    def add_likely(self, width: int) -> None:
        """The `width` likeliest discards, and the knocks among them and of least deadwood."""
        choices = self._hand & ~self._taken
        best = solver.best_discard(self._hand, choices)
        least = solver.least(self._hand ^ bits.bit(best))
        if least <= self._limit:
            self.add_plain_knock(best)
            if least == 0 or self._sight.eager:
                return
        likely, rest = 0, choices
        while rest:
            card = bits.lowest(rest)
            rest &= rest - 1
            kept = self._hand ^ bits.bit(card)
            deadwood = solver.least(kept)
            if deadwood <= least + 14:
                likely |= bits.bit(card)
                danger = self._sight.answer(WANTED, card)
                self._order[card] = 2.5 * self._total(shapes.outs(kept)) - deadwood - 6 * danger
        for _ in range(min(width, bits.count(likely))):
            card = self._first_of(likely)
            likely ^= bits.bit(card)
            self.add_discard(card)
            if card != best and solver.least(self._hand ^ bits.bit(card)) <= self._limit:
                self.add_plain_knock(card)

    def _first_of(self, cards: int) -> int:
        first = bits.lowest(cards)
        while cards:
            if self._order[bits.lowest(cards)] > self._order[first]:
                first = bits.lowest(cards)
            cards &= cards - 1
        return first

    def _total(self, cards: int) -> float:
        """How many of these cards the stock may be expected to hold."""
        total = 0.0
        cards &= self._unseen
        while cards:
            total += self._free[bits.lowest(cards)]
            cards &= cards - 1
        return total

    def _total_coming(self, cards: int) -> float:
        total = 0.0
        cards &= self._unseen
        while cards:
            total += self._coming[bits.lowest(cards)]
            cards &= cards - 1
        return total

    def add_plain_knock(self, card: int) -> None:
        kept = self._hand ^ bits.bit(card)
        sets = solver.default_sets(kept)
        self.add_knock(card, sets, solver.runs_in(kept & ~sets))

    def add_knock(self, card: int, sets: int, runs: int) -> None:
        row = self.knocks
        deadwood = bits.points(self._hand & ~bits.bit(card) & ~sets & ~runs)
        self._begin(row, card, deadwood)
        row.put(bits.value(card) / 10.0)
        if deadwood:
            self._put_layoffs(row, sets, runs)

    def _begin(self, row: Rows, card: int, deadwood: int) -> None:
        row.begin(self._group, card)
        for at in range(CONTEXT_SIZE):
            row.cells[row.at + at] = self._sight.context[at]
        row.at += CONTEXT_SIZE
        for at in range(11):
            row.cells[row.at + at] = deadwood <= at
        row.at += 11
        for at in range(4):
            row.ramp(FULL_STOCK - self._stock, 7 * at, 7 * at + 7)
        row.choice(self._stock - 2, 8)
        row.put(self._stock & 1)
        row.put(self._taken != 0)
        row.put(bits.count((self._sight.shown | self._taken) & ~bits.bit(card)) / 3.0)

    def _put_layoffs(self, row: Rows, sets: int, runs: int) -> None:
        """What the opponent may be expected to lay off, at once and further along a run."""
        known = self._sight.known
        near = solver.fitting(sets, runs) & (self._unseen | known)
        far = solver.fitting(0, runs | near & (runs << 1 | runs >> 1)) & self._unseen & ~near
        for at in range(8):
            self._sums[at] = 0.0
        cards = near | far
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            loose = self._sight.answer(LOOSE, card)
            at = 4 if far >> card & 1 else 0
            self._sums[at] += 2 * loose
            self._sums[at + 1] += loose * bits.value(card) / 3
            self._sums[at + 2] += (1 - self._free[card]) / 2
            self._sums[at + 3] += 2 * loose if bits.value(card) <= 4 else 0.0
        for at in range(8):
            row.put(self._sums[at])
        row.put(bits.count(near) / 4.0)
        row.put(self._total(near) / 3)
        row.put(self._total(near & solver.fitting(0, runs)) / 3)

    def _add_play(self, hand: int, thrown: int, waiting: bool) -> None:
        row = self.plays
        sets = solver.default_sets(hand)
        runs = solver.runs_in(hand & ~sets)
        loose = hand & ~sets & ~runs
        deadwood = bits.points(loose)
        self._begin(row, thrown, deadwood)
        self._put_layoffs(row, sets, runs)
        for at in range(6):
            row.ramp(deadwood, 10 + at * (at + 4), 10 + (at + 1) * (at + 5))
        row.put(deadwood / 30.0)
        row.put(deadwood <= self._limit)
        row.ramp(deadwood - self._limit, 0, 10)
        row.choice(bits.count(loose), 9)
        row.put(bits.count(sets) / 4.0)
        row.put(bits.count(runs) / 4.0)
        row.choice(bits.count(solver.set_ranks(sets)) + bits.count(runs & ~(runs << 1)), 4)
        self._put_thrown(row, hand, thrown, waiting)
        self._put_draws(row, hand, loose)
        self._prospects.put(row, hand, loose, self._unseen)
        self._put_unmatched(row, hand, loose)

    def _put_thrown(self, row: Rows, hand: int, card: int, waiting: bool) -> None:
        sight = self._sight
        row.put(waiting)
        row.put(waiting and sight.offered)
        if card == NO_CARD:
            if not (waiting and sight.offered):
                row.at += 9
                return
            card = sight.top
        wanted = sight.answer(WANTED, card)
        row.put(bits.value(card) / 10.0)
        row.put(2 * wanted)
        row.put(wanted * bits.value(card) / 5)
        row.put(3 * sight.answer(KNOCKS, card))
        row.put(5 * sight.answer(GINS, card))
        row.put(bits.value(card) <= 2)
        row.put(bits.value(card) <= 4)
        # A discard makes its neighbours look safe to throw.
        outs, one = shapes.outs(hand), bits.bit(card)
        row.put(self._total(outs & ACES << (card & 15)))
        row.put(self._total(outs & (one << 1 | one >> 1)))

    def _put_draws(self, row: Rows, hand: int, loose: int) -> None:
        """What the next card could do: from the stock, and from the opponent's discards."""
        deadwood, highest = bits.points(loose), shapes.highest_value(loose)
        outs = shapes.outs(hand) & self._unseen
        for at in range(deadwood + 1):
            self._after[at] = 0.0
        for at in range(16):
            self._sums[at] = 0.0
        cards = self._unseen
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            after = deadwood - max(0, highest - bits.value(card))
            if outs >> card & 1:
                left = shapes.left_after(hand, card)
                after = min(deadwood, bits.points(left))
                melded = bits.count(loose) - bits.count(left)
                self._count_out(0, card, after == 0)
                self._count_out(3, card, after <= self._limit)
                self._count_out(6, card, melded >= 2)
                self._count_out(9, card, melded == 1)
                self._count_out(12, card, (deadwood - after) / 15.0)
            self._after[after] += self._free[card] / self._mass
        for at in range(15):
            row.put(self._sums[at])
        self._put_spread_of_draws(row, deadwood)
        shown = shapes.outs(hand & ~(self._sight.shown | self._taken))
        row.put(self._total(outs & ~shown) / 2)
        row.put(self._total_coming(outs & ~shown))
        row.put(bits.count(shapes.outs(hand) & self._sight.known) / 2.0)

    def _count_out(self, at: int, card: int, amount: float) -> None:
        self._sums[at] += amount * self._free[card] / 3
        self._sums[at + 1] += amount * self._free[card] * 4 / self._mass
        self._sums[at + 2] += amount * self._coming[card] * 1.5

    def _put_spread_of_draws(self, row: Rows, deadwood: int) -> None:
        """The chance of being within each of some marks after one draw, and the mean gain."""
        chance, gain, knock, at = 0.0, 0.0, 0.0, 0
        for mark in range(1, 9):
            while at <= min(deadwood, mark + mark * mark // 3):
                chance += self._after[at]
                at += 1
            row.put(chance)
        for at in range(deadwood + 1):
            gain += self._after[at] * (deadwood - at)
            knock += self._after[at] if at <= self._limit else 0.0
        row.put(gain / 5)
        row.put(knock)

    def _put_unmatched(self, row: Rows, hand: int, loose: int) -> None:
        """Each unmatched card, highest first, and then sums over them all."""
        end = row.at + SLOTS * SLOT_SIZE
        for at in range(10):
            self._sums[at] = 0.0
        outs = shapes.outs(loose)
        for rank in range(12, -1, -1):
            cards = loose & ACES << rank
            while cards:
                card = bits.lowest(cards)
                cards &= cards - 1
                own = outs & ~shapes.outs(loose ^ bits.bit(card))
                self._put_card(row, card, own, row.at < end)
        row.at = end
        for at in range(10):
            row.put(self._sums[at])

    def _put_card(self, row: Rows, card: int, outs: int, has_slot: bool) -> None:
        value, live = bits.value(card) / 10.0, self._total(outs)
        wanted, chances = self._sight.answer(WANTED, card), self._lone_chances(card)
        if has_slot:
            row.put(value)
            row.put(live / 2)
            row.put(2 * self._total_coming(outs))
            row.put(chances / 2)
            row.put(2 * wanted)
            row.put(4 * self._sight.answer(GINS, card))
            row.put(live < 0.1)
        idle = 1 / (1 + 2 * live)
        self._sums[0] += value * wanted
        self._sums[1] += value * idle / 2
        self._sums[2] += idle / 3
        self._sums[3] += wanted * idle
        self._sums[4] += chances / 8
        self._sums[5] += chances * idle / 4
        self._sums[6] += value * live / 4
        self._sums[7] = max(self._sums[7], value * idle)
        self._sums[8] = max(self._sums[8], idle * (1 - wanted) * (1 - wanted))
        self._sums[9] += value * (self._sight.answer(KNOCKS, card) + wanted * wanted)

    def _lone_chances(self, card: int) -> float:
        """The melds that two unseen cards would make with this one, each by its chance."""
        rank = card & 15
        total = squares = 0.0
        for suit in range(4):
            free = self._free[16 * suit + rank]
            total += free
            squares += free * free
        below = self._free[card - 1] if rank else 0.0
        lower = self._free[card - 2] if rank > 1 else 0.0
        above, higher = self._free[card + 1], self._free[card + 2]
        return (total * total - squares) / 2 + below * (lower + above) + above * higher
