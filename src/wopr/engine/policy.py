# cython: infer_types=True, nonecheck=False
"""`Policy`: the player that moves in playouts. It copies the master, a hundred times as fast."""

from __future__ import annotations

from typing import Any

import numpy as np

from wopr.core import bits, solver
from wopr.core.codes import BIG_GIN, DISCARD, KNOCK, LAST_OFFER, NO_CARD
from wopr.core.deal import Deal
from wopr.engine import native, shapes
from wopr.engine.layout import (
    AFTER_STOCK,
    AFTER_TAKE,
    GREEDY,
    HASTY,
    KNOCKING,
    PATIENT,
    SWITCHES,
    THOUGHTFUL,
    WAITING,
)
from wopr.engine.memory import Memory
from wopr.engine.network import Floats, Network
from wopr.engine.policy_inputs import PolicyInputs

ONE = 1
LEAVE_IT = -1
TAKE_WIDTH, DISCARD_WIDTH = 3, 4


class PolicyLayers:
    """The policy's network, laid out for `native.score`."""

    def __init__(self, network: Network) -> None:
        first, second, last = network.layers
        self.setting = first[SWITCHES:]
        self.table: Any = np.zeros(SWITCHES * first.shape[1] + 16, np.float32)
        self.upper: Any = np.zeros(second.size + len(last) - 1 + 16, np.float32)
        self.table = _placed(first[:SWITCHES], native.skew(self.table))
        self.upper = _placed(np.append(second, last[:-1]), native.skew(self.upper))


def _placed(numbers: Floats, skew: int) -> Floats:
    return np.pad(numbers.reshape(-1), (skew, 16 - skew))


class Policy:
    """One seat's player, of a `kind` in `layout`. Of a deal it looks only at what that seat may."""

    def __init__(self, layers: PolicyLayers, setting: Floats) -> None:
        self.memory, self.kind = Memory(), THOUGHTFUL
        self._layers, self._inputs = layers, PolicyInputs()
        self._start = setting @ layers.setting[:-1] + layers.setting[-1]

    def after_taking(self, deal: Deal, unseen: int) -> int:
        """The code of the move that it takes the top discard for, or -1 if it leaves it."""
        hand, top, known = deal._hands[deal._turn], deal._top(), deal._known[1 - deal._turn]
        eleven = hand | ONE << top
        if self.kind == GREEDY and deal._phase != LAST_OFFER:
            left = shapes.left_after(hand, top)
            if left >> top & 1 or bits.points(left) >= solver.least(hand):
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
        self._best = 1e9
        if deal._big_gin and not solver.least(eleven):
            return BIG_GIN << 6 | NO_CARD
        card = solver.best_discard(eleven, choices)
        least = solver.least(eleven ^ ONE << card)
        may_knock = least <= deal._most and self.kind != PATIENT
        if least == 0 or (may_knock and self.kind in (HASTY, GREEDY)):
            return KNOCK << 6 | card
        code = DISCARD << 6 | card
        if self.kind == GREEDY:
            return code
        self._best = -1e9
        width = TAKE_WIDTH if kind == AFTER_TAKE else DISCARD_WIDTH
        cards = self._inputs.shortlist(eleven, choices, width) | ONE << card
        if may_knock:
            code, self._best = KNOCK << 6 | card, self._score(eleven ^ ONE << card, card, KNOCKING)
        while cards:
            card = native.lowest(cards)
            cards &= cards - 1
            score = self._score(eleven ^ ONE << card, card, kind)
            if score > self._best:
                code, self._best = DISCARD << 6 | card, score
        return code

    def _score(self, kept: int, thrown: int, kind: int) -> float:
        self._inputs.describe(kept, thrown, kind)
        return native.score(  # type: ignore[no-any-return]
            self._start, self._layers.table, self._inputs.on, self._inputs.size, self._layers.upper
        )
