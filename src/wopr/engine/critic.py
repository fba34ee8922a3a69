# cython: infer_types=True, nonecheck=False
"""The critic: how a playout would end, judged from both hands as a seat is about to draw.

It sees an imagined world, never the true one. The players that it foresees still play blind.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from wopr.core.deal import Deal
from wopr.engine import native
from wopr.engine.critic_inputs import CriticInputs
from wopr.engine.layers import Layers
from wopr.engine.layout import CRITIC_SCALE, NARROW, WIDE, WINS
from wopr.engine.memory import Memory
from wopr.engine.network import Floats, Network

OTHER_SIDE = [*range(WINS, 2 * WINS), *range(WINS), 2 * WINS]


class Critic:
    """`starts` and `heads` have one part for each seat. `judge` leaves three `values`."""

    def __init__(self, layers: Layers, starts: Floats, heads: Floats) -> None:
        self._layers, self.inputs, self._arrays = layers, CriticInputs(), (starts, heads)
        self._starts: Any = native.floats(starts.reshape(-1))
        self._heads: Any = native.floats(heads.reshape(-1))
        self._first_array = np.zeros(2 * WIDE, np.float32)
        self._first: Any = native.floats(self._first_array)
        self._hidden, self.values = [0.0] * 32, [0.0] * 3

    def judge(self, deal: Deal, memory: Memory, stock: int, kind: int, other_kind: int) -> None:
        layers, seat = self._layers, deal._turn
        self.inputs.describe(deal, memory, stock, kind, other_kind)
        for side in range(2):
            row = self.inputs.other if side else self.inputs.mover
            start = native.floats_on(self._starts, WIDE * (seat ^ side))
            first = native.floats_on(self._first, WIDE * side)
            native.switched(first, start, layers.table, row.on, row.size)
        native.upper(self._hidden, self._first, 2 * WIDE, layers.second, layers.third)
        for at in range(3):
            head = native.floats_on(self._heads, (NARROW + 1) * (3 * seat + at))
            self.values[at] = native.output(self._hidden, head)


def heads_of(critic: Network, prices: Floats) -> Floats:
    """The last layer at each row of `prices`, which are for the mover's outcomes.

    The chances that it gives need not add up, so a dead hand is their zero.
    """
    dead = prices[..., -1:]
    heads: Floats = (prices - dead) @ (critic.layers[-1].T * np.float32(CRITIC_SCALE))
    heads[..., -1:] += dead
    return heads
