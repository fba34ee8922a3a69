# cython: infer_types=True, nonecheck=False
"""`Policy`: the player that moves in playouts. It copies the master, far faster."""

from __future__ import annotations

from wopr.core import solver
from wopr.core.codes import BIG_GIN, DISCARD, KNOCK, LAST_OFFER, NO_CARD
from wopr.core.deal import Deal
from wopr.engine import native, unmatched
from wopr.engine.layers import Layers
from wopr.engine.layout import (
    AFTER_STOCK,
    AFTER_TAKE,
    GREEDY,
    HASTY,
    KNOCKING,
    PATIENT,
    THOUGHTFUL,
    WAITING,
)
from wopr.engine.memory import Memory
from wopr.engine.network import Floats
from wopr.engine.policy_inputs import PolicyInputs

ONE = 1
LEAVE_IT = -1
WIDTH, MARGIN, TAKE_WIDTH, TAKE_MARGIN = 4, 240, 3, 170  # of the shortlists


class Policy:
    """One seat's player, of a `kind` in `layout`. Of a deal it looks only at what that seat may."""

    def __init__(self, layers: Layers, setting: Floats) -> None:
        self.memory, self.kind = Memory(), THOUGHTFUL
        self._layers, self._inputs = layers, PolicyInputs()
        self._start = layers.start(setting)

    def after_taking(self, deal: Deal, unseen: int) -> int:
        """The code of the move that it takes the top discard for, or -1 if it leaves it."""
        hand, top, known = deal._hands[deal._turn], deal._top(), deal._known[1 - deal._turn]
        eleven = hand | ONE << top
        if self.kind == GREEDY and deal._phase != LAST_OFFER:
            melded = not unmatched.loose_in(eleven) >> top & 1
            if not melded or unmatched.deadwood_with(hand, top) >= solver.least(hand):
                return LEAVE_IT
            return self._throw(deal, eleven, hand, AFTER_TAKE)
        self._inputs.face(self.memory, unseen, known, deal._stock_size, deal._most)
        if deal._phase == LAST_OFFER:
            code = self._throw(deal, eleven, hand, AFTER_TAKE)
            return LEAVE_IT if code >> 6 == DISCARD else code
        if not self._inputs.may_take(hand, top):
            return LEAVE_IT
        code = self._throw(deal, eleven, hand, AFTER_TAKE)
        return code if self._best > self._score(hand, NO_CARD, WAITING) else LEAVE_IT

    def after_drawing(self, deal: Deal, unseen: int) -> int:
        """The code of its move, with eleven cards in hand."""
        known = deal._known[1 - deal._turn]
        self._inputs.face(self.memory, unseen, known, deal._stock_size, deal._most)
        return self._throw(deal, deal._hands[deal._turn], deal._throwable(), AFTER_STOCK)

    def _throw(self, deal: Deal, eleven: int, choices: int, kind: int) -> int:
        """The best discard or knock. Its score is left in `_best`."""
        self._best, code = 1e9, LEAVE_IT
        whole = solver.least(eleven)
        if deal._big_gin and not whole:
            return BIG_GIN << 6 | NO_CARD
        if whole - 10 <= deal._most or self.kind == GREEDY:
            card = solver.best_discard(eleven, choices)
            least = solver.least(eleven ^ ONE << card)
            may_knock = least <= deal._most and self.kind != PATIENT
            if least == 0 or (may_knock and self.kind in (HASTY, GREEDY)):
                return KNOCK << 6 | card
            if self.kind == GREEDY:
                return DISCARD << 6 | card
            if may_knock:
                code, self._best = (
                    KNOCK << 6 | card,
                    self._score(eleven ^ ONE << card, card, KNOCKING),
                )
        if kind == AFTER_TAKE:
            cards = self._inputs.shortlist(eleven, choices, TAKE_WIDTH, TAKE_MARGIN)
        else:
            cards = self._inputs.shortlist(eleven, choices, WIDTH, MARGIN)
            if code == LEAVE_IT and native.count(cards) == 1:
                return DISCARD << 6 | native.lowest(cards)
        if not cards:  # every card that it may throw would break a meld
            cards = ONE << solver.best_discard(eleven, choices)
        while cards:
            card = native.lowest(cards)
            cards &= cards - 1
            score = self._score(eleven ^ ONE << card, card, kind)
            if code == LEAVE_IT or score > self._best:
                code, self._best = DISCARD << 6 | card, score
        return code

    def _score(self, kept: int, thrown: int, kind: int) -> float:
        self._inputs.describe(kept, thrown, kind)
        score: float = native.policy(
            self._start, self._layers.table, self._inputs.on, self._inputs.size, self._layers.upper
        )
        return score
