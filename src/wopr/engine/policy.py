# cython: infer_types=True, nonecheck=False
"""`Policy`: the player that moves in playouts. A rough rule lists moves, and a network picks."""

from __future__ import annotations

from typing import Any

from wopr.core import bits, solver
from wopr.core.codes import BIG_GIN, DISCARD, FULL_STOCK, KNOCK, LAST_OFFER, MUST_KNOCK, NO_CARD
from wopr.core.deal import Deal
from wopr.engine import native, shapes, unmatched
from wopr.engine.layers import Layers
from wopr.engine.layout import (
    AFTER_STOCK,
    AFTER_TAKE,
    GREEDY,
    HASTY,
    KNOCKING,
    PATIENT,
    POLICY_SCALE,
    THOUGHTFUL,
    WAITING,
    WIDE,
)
from wopr.engine.memory import Memory
from wopr.engine.network import Floats
from wopr.engine.policy_inputs import PolicyInputs

ONE = 1
LEAVE_IT = -1
WIDTH, MARGIN = 5, 300  # of the list of discards


class Policy:
    """One seat's player, of a `kind` in `layout`. Of a deal it looks only at what that seat may.

    A move is the code of a discard or a knock. Before the draw it is the move to be made with the
    top discard in hand, or else `LEAVE_IT`. `list_moves` puts `size` of them in `codes`.
    """

    def __init__(self, layers: Layers, start: Floats) -> None:
        """`start` is what `layers` make of the hand's setting."""
        self.kind = THOUGHTFUL
        self._layers, self.inputs, self._start_array = layers, PolicyInputs(), start
        self._start: Any = native.floats(start)  # a pointer, so the array is kept too
        self.codes, self._order = [0] * 16, [0] * 16
        self._first, self._hidden = [0.0] * 128, [0.0] * 32

    def move(self, deal: Deal, memory: Memory, unseen: int) -> int:
        self.list_moves(deal, memory, unseen)
        return self.best()

    def list_moves(self, deal: Deal, memory: Memory, unseen: int) -> None:
        hand, self.size = deal._hands[deal._turn], 0
        if deal._allows(KNOCK):
            self._eleven, self._taken = hand, 0
            self._list_throws(deal, memory, unseen, deal._throwable())
            return
        self._taken = ONE << deal._top()
        self._eleven = hand | self._taken
        self._list(LEAVE_IT)
        if deal._phase == LAST_OFFER or self._may_take(hand, deal._top(), deal._most):
            self._list_throws(deal, memory, unseen, hand)

    def _list(self, code: int) -> None:
        self.codes[self.size] = code
        self.size += 1

    def _force(self, code: int) -> None:
        self.codes[0], self.size = code, 1

    def _may_take(self, hand: int, card: int, most: int) -> bool:
        """Whether the top discard is worth a thought."""
        if self.kind == GREEDY:
            left = unmatched.loose_in(self._eleven)
            lower = unmatched.deadwood_after_throw(left) < solver.least(hand)
            return lower and not left & self._taken
        if shapes.outs(hand) & self._taken:
            return True
        loose = unmatched.loose_in(hand)
        saved = shapes.highest_value(loose) - bits.value(card)
        if saved > 0 and (card & 15 < 3 or bits.points(loose) - saved <= most):
            return True
        return saved >= -2 and native.count(loose) <= 4 and unmatched.near(loose) & self._taken != 0

    def _list_throws(self, deal: Deal, memory: Memory, unseen: int, choices: int) -> None:
        eleven, whole = self._eleven, solver.least(self._eleven)
        if deal._big_gin and not whole:
            self._force(BIG_GIN << 6 | NO_CARD)
            return
        if whole - 10 <= deal._most or self.kind == GREEDY:
            card = solver.best_discard(eleven, choices)
            least = solver.least(eleven ^ ONE << card)
            must_knock = least == 0 or deal._phase == MUST_KNOCK
            may_knock = least <= deal._most and self.kind != PATIENT
            if must_knock or (may_knock and self.kind in (HASTY, GREEDY)):
                self._force(KNOCK << 6 | card)
                return
            if may_knock:
                self._list(KNOCK << 6 | card)
            elif self.kind == GREEDY:
                self._force(DISCARD << 6 | card)
                return
        self.inputs.face(deal, memory, unseen, self.kind)
        if deal._phase != LAST_OFFER:
            self._list_discards(choices, unseen, deal._stock_size)

    def _list_discards(self, choices: int, unseen: int, stock: int) -> None:
        """The best few by a rough rule in hundredths of a point, fitted to the master's play."""
        eleven, loose = self._eleven, unmatched.loose_in(self._eleven)
        whole, outs = bits.points(loose), shapes.outs(loose) & unseen
        cards, size, caution = choices, 0, 5 * (FULL_STOCK - stock) // 2
        if native.count(loose) > 3 and not solver.meldable(eleven) & loose:
            cards &= loose
        while cards:
            card = native.lowest(cards)
            cards &= cards - 1
            one = ONE << card
            left = loose ^ one if loose & one else unmatched.loose_in(eleven ^ one)
            saved = whole - bits.points(left)
            if saved >= -4:
                order = 18 * saved - 104 * native.count(outs & ~shapes.outs(left))
                order -= 18 * shapes.melds_through(card, unseen) + 327 * native.count(left)
                order -= caution * self.inputs.dangers.level(card)
                self._order[size] = 64 * (order + 8000) + card
                size += 1
        if not size:  # every card that it may throw would break a meld
            self._list(DISCARD << 6 | solver.best_discard(eleven, choices))
        least, below = 0, 1 << 30
        for _ in range(min(WIDTH - 2 * (self._taken != 0), size)):
            first = 0
            for at in range(size):
                first = max(first, self._order[at] if self._order[at] < below else 0)
            if first < least:
                break
            self._list(DISCARD << 6 | first & 63)
            least, below = max(least, first - 64 * MARGIN), first

    def best(self) -> int:
        """Of the moves listed."""
        best, best_score = self.codes[0], -1e9
        for at in range(self.size if self.size > 1 else 0):
            score = self.score(self.codes[at])
            if score > best_score:
                best, best_score = self.codes[at], score
        return best

    def describe(self, code: int) -> None:
        """Set the `inputs` for a move of this turn."""
        if code == LEAVE_IT:
            self.inputs.describe(self._eleven ^ self._taken, 0, NO_CARD, WAITING)
            return
        kind = KNOCKING if code >> 6 == KNOCK else AFTER_TAKE if self._taken else AFTER_STOCK
        self.inputs.describe(self._eleven ^ ONE << (code & 63), self._taken, code & 63, kind)

    def score(self, code: int) -> float:
        """In points, but only the differences within one turn mean anything."""
        self.describe(code)
        layers, row = self._layers, self.inputs.switches
        native.switched(self._first, self._start, layers.table, row.on, row.size)
        native.upper(self._hidden, self._first, WIDE, layers.second, layers.third)
        return POLICY_SCALE * native.output(self._hidden, layers.last)
