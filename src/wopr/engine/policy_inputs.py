# cython: infer_types=True, nonecheck=False
"""`PolicyInputs`: a move as the playout policy sees it, in counts that take a few instructions."""

from __future__ import annotations

from wopr.core import bits, solver
from wopr.core.codes import ACES, NO_CARD
from wopr.engine import native, shapes, unmatched
from wopr.engine.layout import KNOCKING
from wopr.engine.memory import Memory
from wopr.engine.unmatched import OutCounts

ONE = 1
HIGH_CARDS = ACES * 0b1111100000000
TURN_SWITCHES = 3


class PolicyInputs:
    """Call `face` for a turn, and `describe` for a move. The first `size` of `on` are then on."""

    def __init__(self) -> None:
        self.on = [0] * 64
        self._order = [0] * 16
        self._counts = OutCounts()

    def face(self, memory: Memory, unseen: int, known: int, stock: int, most: int) -> None:
        """Cards near those that the opponent threw are `cold`; near those it took, `warm`."""
        thrown = memory.thrown
        self._unseen, self._known, self._pool = unseen, known, unseen | known
        self._thrown, self._passed = thrown, memory.passed
        self._warm = unseen & (ACES * unmatched.ranks_in(known) | known << 1 | known >> 1)
        self._cold = (
            unseen & (ACES * unmatched.ranks_in(thrown) | thrown << 1 | thrown >> 1) & ~self._warm
        )
        self._sure, self._risky = shapes.outs(known), shapes.outs(self._warm | known)
        self._safe = ~shapes.outs(self._pool & ~self._cold)
        self._most, self._stage = most, (stock < 24) + (stock < 15)
        self.size = self._next = 0
        self._put(stock, 32)
        self._put(min(4, native.count(known)) * 8 + min(7, memory.lowness // 3), 40)
        self._put(memory.last, 11)
        self._turn_next = self._next

    def _put(self, which: int, choices: int) -> None:
        """Turn on one of some switches. The last stands for all beyond it."""
        self.on[self.size] = self._next + min(which, choices - 1)
        self.size += 1
        self._next += choices

    def may_take(self, hand: int, card: int) -> bool:
        """Whether the top discard is worth a thought."""
        if shapes.outs(hand) >> card & 1:
            return True
        loose = unmatched.loose_in(hand)
        ranks = unmatched.ranks_in(loose)
        saved = min(10, native.length(ranks)) - min(10, (card & 15) + 1)
        if saved > 0 and (card & 15 < 3 or bits.points(loose) - saved <= self._most):
            return True
        partners = ACES * ranks | loose << 1 | loose >> 1
        return saved >= -2 and native.count(loose) <= 4 and partners >> card & 1 != 0

    def shortlist(self, eleven: int, choices: int, width: int, margin: int) -> int:
        """The discards worth a thought: the best by a rough rule, within `margin` of the first."""
        loose = unmatched.loose_in(eleven)
        whole, outs = bits.points(loose), shapes.outs(loose) & self._unseen
        if native.count(loose) > 3 and not solver.meldable(eleven) & loose:
            choices &= loose
        size = 0
        while choices:
            card = native.lowest(choices)
            choices &= choices - 1
            one = ONE << card
            left = loose ^ one if loose & one else unmatched.loose_in(eleven ^ one)
            saved = whole - bits.points(left)
            if saved >= -4:
                order = 22 * saved - 86 * native.count(outs & ~shapes.outs(left))
                self._order[size] = 64 * (order - self._danger(card) + 4000) + card
                size += 1
        found, least = 0, 0
        for _ in range(min(width, size)):
            first = 0
            for at in range(size):
                first = max(first, 0 if found >> (self._order[at] & 63) & 1 else self._order[at])
            if first < least:
                break
            found |= ONE << (first & 63)
            least = max(least, first - 64 * margin)
        return found

    def _danger(self, card: int) -> int:
        """The rough rule's weights are those of a logit fitted to the master's discards."""
        one, rank, likely = ONE << card, ACES << (card & 15), self._pool & ~self._cold
        runs, mates = _runs_through(one, self._unseen), native.count(self._unseen & rank)
        likely_runs, likely_set = _runs_through(one, likely), native.count(likely & rank) > 1
        danger = 28 * (runs + (mates > 1)) - 15 * likely_runs + 58 * likely_set
        if self._stage:
            danger += 18 * self._stage * (likely_runs + likely_set)
        if self._known:
            known = _runs_through(one, self._pool) - runs + (self._known & rank != 0 and mates > 0)
            danger += 97 * known + (65 if self._sure & one else 0)
        return danger

    def describe(self, kept: int, thrown: int, kind: int) -> None:
        """The ten cards `kept` after a move of this kind. `thrown` is `NO_CARD` when `WAITING`."""
        self.size, self._next = TURN_SWITCHES, self._turn_next
        loose = unmatched.loose_in(kept)
        runs, deadwood = solver.runs_in(kept ^ loose), bits.points(loose)
        self._put(3 * kind + self._stage, 12)
        if kind == KNOCKING:
            layoffs = solver.fitting(kept ^ loose ^ runs, runs)
            self._put(11 * self._stage + deadwood, 33)
            self._put(native.count(layoffs & self._pool & ~self._cold), 6)
            self._put(native.count(layoffs & self._known), 3)
            return
        self._next += 42
        self._put(deadwood if deadwood < 30 else 15 + deadwood // 2, 52)
        self._put(6 * native.count(loose) + 2 * self._stage + (deadwood <= self._most), 66)
        self._put_outs(kept, loose, deadwood)
        self._put_unmatched(loose, runs)
        if thrown != NO_CARD:
            self._put_danger(thrown)

    def _put_outs(self, kept: int, loose: int, deadwood: int) -> None:
        outs, count = shapes.outs(kept) & self._unseen, native.count(loose)
        fresh = outs & shapes.outs(loose)
        self._put(9 * ((count > 4) + (count > 7)) + min(8, native.count(fresh)), 27)
        self._put(6 * ((count > 1) + (count > 4)) + min(5, native.count(outs ^ fresh)), 18)
        self._put(
            4 * min(3, native.count(fresh & self._cold)) + min(3, native.count(outs & self._warm)),
            16,
        )
        self._put(native.count(fresh & HIGH_CARDS), 6)
        if count > 5:
            self._next += 40
            return
        gins = knocks = 0
        while outs:
            card = native.lowest(outs)
            outs &= outs - 1
            after = unmatched.deadwood_with(kept, card)
            chance = 2 + (self._cold >> card & 1) - (self._warm >> card & 1)
            gins += chance * (after == 0)
            knocks += chance * (after <= self._most)
        room = self._most - deadwood + min(10, native.length(unmatched.ranks_in(loose)))
        self._put(gins, 15)
        self._put(knocks * (deadwood > self._most), 15)
        self._put(max(0, room) * (deadwood > self._most), 10)

    def _put_unmatched(self, loose: int, runs: int) -> None:
        """Each card by its prospects, and then how hard they will be to get rid of."""
        self._counts.count(loose, loose | runs, self._unseen, self._unseen & ~self._warm)
        cards = loose
        while cards:
            self.on[self.size] = self._next + self._counts.switch(native.lowest(cards))
            self.size += 1
            cards &= cards - 1
        self._next += 104
        idle = loose & ~self._counts.one
        self._put(4 * min(3, native.count(idle)) + min(3, native.count(idle & HIGH_CARDS)), 16)
        hopeless = min(3, native.count(self._counts.hopeless))
        self._put(4 * min(2, native.count(loose & self._sure)) + hopeless, 12)
        stuck, safe = native.count(idle & self._risky), native.count(idle & self._safe)
        self._put(3 * min(2, stuck) + min(2, safe), 9)

    def _put_danger(self, card: int) -> None:
        one, rank = ONE << card, ACES << (card & 15)
        likely = self._pool & ~self._cold
        self._put(3 * (card & 15) + self._stage, 39)
        runs = _runs_through(one, self._pool)
        self._put(4 * runs + _runs_through(one, likely), 16)
        seen = 2 if self._thrown & rank else self._passed & rank != 0
        self._put(12 * seen + 4 * self._stage + native.count(self._pool & rank), 36)
        by_known = runs - _runs_through(one, self._unseen)
        mates = min(2, native.count(self._known & rank))
        self._put(12 * (self._sure >> card & 1) + 4 * mates + by_known, 24)
        near, far = one << 1 | one >> 1, one << 2 | one >> 2
        thrown = (self._thrown & near != 0) + 2 * (self._thrown & far != 0)
        self._put(4 * runs + thrown + 16 * (self._passed & (near | far) != 0), 32)
        self._put(4 * native.count(self._pool & rank) + native.count(likely & rank), 16)


def _runs_through(one: int, pool: int) -> int:
    cards = pool | one
    return native.count(cards & cards >> 1 & cards >> 2 & (one | one >> 1 | one >> 2))
