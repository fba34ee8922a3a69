# cython: infer_types=True, nonecheck=False
"""`PolicyInputs`: a move as the playout policy sees it, in counts that take a few instructions."""

from __future__ import annotations

from wopr.core import bits, solver
from wopr.core.codes import ACES, ALL_CARDS, NO_CARD
from wopr.engine import native, shapes
from wopr.engine.layout import KNOCKING
from wopr.engine.memory import Memory

ONE = 1
HIGH_CARDS = ACES * 0b1111100000000
TURN_SWITCHES = 3


class PolicyInputs:
    """Call `face` for a turn, and `describe` for a move. The first `size` of `on` are then on."""

    def __init__(self) -> None:
        self.on = [0] * 64
        self._order = [0] * 64

    def face(self, memory: Memory, unseen: int, known: int, stock: int, most: int) -> None:
        """Cards near those that the opponent threw are `cold`; near those it took, `warm`."""
        thrown = memory.thrown
        self._unseen, self._known, self._pool = unseen, known, unseen | known
        self._thrown, self._passed = thrown, memory.passed
        self._warm = unseen & (ACES * _ranks(known) | known << 1 | known >> 1)
        self._cold = unseen & (ACES * _ranks(thrown) | thrown << 1 | thrown >> 1) & ~self._warm
        self._sure = _outs(known)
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
        one = ONE << card
        if _outs(hand) & one:
            return True
        loose = shapes.unmatched(hand)
        saved = shapes.highest_value(loose) - bits.value(card)
        if saved > 0 and (card & 15 < 3 or bits.points(loose) - saved <= self._most):
            return True
        partners = ACES * _ranks(loose) | loose << 1 | loose >> 1
        return saved >= 0 and native.count(loose) <= 4 and partners & one != 0

    def shortlist(self, eleven: int, choices: int, width: int) -> int:
        """The discards worth a thought: high, idle and safe cards, and few of them."""
        loose = shapes.unmatched(eleven)
        cards = loose & choices
        self._count_outs(loose, loose)
        if native.count(cards) <= 2 or solver.meldable(eleven) & loose:
            enough, others = bits.points(loose) + 4, choices & ~loose
            while others:
                card = native.lowest(others)
                others &= others - 1
                if solver.least(eleven ^ ONE << card) <= enough:
                    cards |= ONE << card
        if native.count(cards) <= width:
            return cards
        hot = _outs(self._pool & ~self._cold)
        rest = cards
        while rest:
            card = native.lowest(rest)
            rest &= rest - 1
            order = 4 * min(10, (card & 15) + 1) - 11 * self._outs_of(card) + (card & 15) // 10
            order -= 8 * (hot >> card & 1) + 20 * (self._sure >> card & 1)
            self._order[card] = 64 * (order + 100) + card
        found = 0
        for _ in range(width):
            first, rest = 0, cards & ~found
            while rest:
                first = max(first, self._order[native.lowest(rest)])
                rest &= rest - 1
            found |= ONE << (first & 63)
        return found

    def _count_outs(self, loose: int, partners: int) -> None:
        """Sort the unmatched cards by how many unseen cards would meld each."""
        unseen = self._unseen
        pairs = loose & ACES * _paired(loose)
        self._one_out = pairs & ACES * _ranks(unseen)
        self._two_outs = pairs & ACES * _paired(unseen)
        self._three_outs = 0
        self._add_outs(loose & (partners >> 1 & unseen >> 2))
        self._add_outs(loose & (partners << 1 & unseen << 2))
        self._add_outs(loose & unseen << 1 & (partners >> 1 | partners << 2))
        self._add_outs(loose & unseen >> 1 & (partners << 1 | partners >> 2))

    def _add_outs(self, cards: int) -> None:
        self._three_outs |= self._two_outs & cards
        self._two_outs |= self._one_out & cards
        self._one_out |= cards

    def _outs_of(self, card: int) -> int:
        more = (self._two_outs >> card & 1) + (self._three_outs >> card & 1)
        return (self._one_out >> card & 1) + more

    def describe(self, kept: int, thrown: int, kind: int) -> None:
        """The ten cards `kept` after a move of this kind. `thrown` is `NO_CARD` when `WAITING`."""
        self.size, self._next = TURN_SWITCHES, self._turn_next
        sets = solver.default_sets(kept)
        runs = kept & ~sets
        runs &= runs >> 1 & runs >> 2
        runs |= runs << 1 | runs << 2
        loose = kept & ~sets & ~runs
        deadwood = bits.points(loose)
        self._put(3 * kind + self._stage, 12)
        if kind == KNOCKING:
            self._put(11 * self._stage + deadwood, 33)
            self._put(native.count(solver.fitting(sets, runs) & self._pool & ~self._cold), 6)
            self._put(native.count(solver.fitting(sets, runs) & self._known), 3)
            return
        self._next += 42
        self._put(deadwood if deadwood < 30 else 15 + deadwood // 2, 52)
        self._put(6 * native.count(loose) + 2 * self._stage + (deadwood <= self._most), 66)
        self._put_outs(kept, loose, deadwood)
        self._put_unmatched(loose, runs)
        if thrown != NO_CARD:
            self._put_danger(thrown)

    def _put_outs(self, kept: int, loose: int, deadwood: int) -> None:
        outs, unmatched = _outs(kept) & self._unseen, native.count(loose)
        fresh = outs & _outs(loose)
        self._put(9 * ((unmatched > 4) + (unmatched > 7)) + min(8, native.count(fresh)), 27)
        self._put(6 * ((unmatched > 1) + (unmatched > 4)) + min(5, native.count(outs ^ fresh)), 18)
        self._put(native.count(fresh & self._cold), 5)
        self._put(native.count(outs & self._warm), 4)
        self._put(native.count(fresh & HIGH_CARDS), 6)
        gins = knocks = 0
        if unmatched <= 5:
            while outs:
                card = native.lowest(outs)
                outs &= outs - 1
                after = bits.points(shapes.left_after(kept, card))
                chance = 2 + (self._cold >> card & 1) - (self._warm >> card & 1)
                gins += chance * (after == 0)
                knocks += chance * (after <= self._most)
        self._put(gins, 15)
        self._put(knocks * (deadwood > self._most), 15)
        room = self._most - deadwood + shapes.highest_value(loose)
        self._put(max(0, room) * (deadwood > self._most), 10)

    def _put_unmatched(self, loose: int, runs: int) -> None:
        """Each card by its outs, and by its melds with two unseen cards. Then its dangers."""
        self._count_outs(loose, loose | runs)
        unseen, pool = self._unseen & ~self._warm, self._pool
        below, between = unseen << 1 & unseen << 2, unseen << 1 & unseen >> 1
        above, pairs = unseen >> 1 & unseen >> 2, ACES * _paired(unseen)
        hopeful = (below | between) & (above | pairs) | below & between | above & pairs
        cards = loose
        while cards:
            card = native.lowest(cards)
            cards &= cards - 1
            which = 8 * (card & 15) + 2 * self._outs_of(card) + (hopeful >> card & 1)
            self.on[self.size] = self._next + which
            self.size += 1
        self._next += 104
        idle = loose & ~self._one_out
        self._put(4 * min(3, native.count(idle)) + min(3, native.count(idle & HIGH_CARDS)), 16)
        self._put(native.count(loose & self._sure), 3)
        stuck = min(2, native.count(idle & _outs(self._warm | self._known)))
        self._put(3 * stuck + min(2, native.count(idle & ~_outs(pool & ~self._cold))), 9)
        self._put(native.count(loose & ~(below | between | above | pairs | self._one_out)), 4)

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


def _ranks(mask: int) -> int:
    return (mask | mask >> 16 | mask >> 32 | mask >> 48) & 8191


def _paired(mask: int) -> int:
    a, b, c, d = mask, mask >> 16, mask >> 32, mask >> 48
    return ((a | b) & (c | d) | a & b | c & d) & 8191


def _outs(mask: int) -> int:
    runs = mask << 1 & mask << 2 | mask >> 1 & mask >> 2 | mask << 1 & mask >> 1
    return (runs | ACES * _paired(mask)) & ALL_CARDS & ~mask


def _runs_through(one: int, pool: int) -> int:
    cards = pool | one
    return native.count(cards & cards >> 1 & cards >> 2 & (one | one >> 1 | one >> 2))
