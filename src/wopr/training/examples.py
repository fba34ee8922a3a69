# cython: infer_types=True, boundscheck=False, wraparound=False, initializedcheck=False
"""Turn the observer's positions into inputs for the playout policy, and errors for the reader."""

from __future__ import annotations

from typing import Any

from wopr.core import bits
from wopr.core.codes import NO_CARD
from wopr.engine import native
from wopr.engine.layout import AFTER_STOCK, AFTER_TAKE, KNOCKING, SCORE_SIZE, WAITING
from wopr.engine.memory import Memory
from wopr.engine.policy_inputs import PolicyInputs
from wopr.engine.sampler import Sampler
from wopr.training.observer import (
    DRAWN,
    HAND,
    HIDDEN,
    KNOWN,
    LAST,
    LOWNESS,
    MOST,
    PASSED,
    STOCK,
    THROWN,
    TOP,
    UNSEEN,
)


def put_moves(fields: Any, moves: Any, rows: Any) -> None:
    """Write each move's row: how many switches are on, and then which.

    A move is its position's number, 1 if it comes after the draw, its card, and 1 for a knock.
    """
    inputs, memory = PolicyInputs(), Memory()
    for row in range(moves.shape[0]):
        number, card = moves[row, 0], moves[row, 2]
        memory.thrown, memory.passed = fields[number, THROWN], fields[number, PASSED]
        memory.last, memory.lowness = fields[number, LAST], fields[number, LOWNESS]
        hand, unseen, stock = fields[number, HAND], fields[number, UNSEEN], fields[number, STOCK]
        kind = WAITING
        if card != NO_CARD:
            drawn = fields[number, DRAWN if moves[row, 1] else TOP]
            one = bits.bit(drawn)
            kind = KNOCKING if moves[row, 3] else AFTER_STOCK if unseen & one else AFTER_TAKE
            stock -= unseen & one != 0
            hand, unseen = (hand | one) ^ bits.bit(card), unseen & ~one
        inputs.face(memory, unseen, fields[number, KNOWN], stock, fields[number, MOST])
        inputs.describe(hand, card, kind)
        rows[row, 0] = inputs.size
        for at in range(inputs.size):
            rows[row, 1 + at] = inputs.on[at]


def add_switched(rows: Any, table: Any, sums: Any, backward: bool) -> None:
    """`sums += X @ table`, or `backward`, `table += X.T @ sums`, where X is the switches."""
    for row in range(rows.shape[0]):
        for at in range(rows[row, 0]):
            switch = rows[row, 1 + at]
            if backward:
                for unit in range(table.shape[1]):
                    table[switch, unit] += sums[row, unit]
            else:
                for unit in range(table.shape[1]):
                    sums[row, unit] += table[switch, unit]


def put_contrasts(
    sampler: Sampler, fields: Any, weights: Any, errors: Any, steps: int, samples: int
) -> None:
    """The slope of the loss in each weight: what sampled hands count, less what the true one does.

    The walk starts from the true hand, which is contrastive divergence.
    """
    for row in range(fields.shape[0]):
        for at in range(SCORE_SIZE):
            sampler._weights[at] = weights[row, at]
        sampler.start(fields[row, UNSEEN], fields[row, KNOWN], fields[row, HIDDEN])
        _add_hand(sampler, sampler.hand, errors, row, -1.0)
        sampler.walk(steps)
        for _ in range(samples):
            _add_hand(sampler, sampler.walk(steps // samples), errors, row, 1.0 / samples)


def _add_hand(sampler: Sampler, hand: int, errors: Any, row: int, amount: float) -> None:
    sampler._arrange(hand)
    errors[row, sampler._step_at] += amount
    errors[row, sampler._count_at] += amount
    for role in range(5):
        cards = sampler._roles[role]
        while cards:
            errors[row, 64 * role + native.lowest(cards)] += amount
            cards &= cards - 1
