# cython: infer_types=True, boundscheck=False, wraparound=False, initializedcheck=False
"""The right answers for the belief network. Only the trainer sees the hidden hand."""

from __future__ import annotations

from wopr.core import bits
from wopr.core.codes import NO_CARD
from wopr.engine import shapes
from wopr.engine.belief_inputs import BeliefInputs
from wopr.engine.layout import (
    ANSWERS,
    COMING,
    DEADWOOD_MARKS,
    GINS,
    HELD,
    KNOCKS,
    LOOSE,
    UNMATCHED_MARKS,
    WANTED,
)
from wopr.engine.rows import Rows
from wopr.training.league import Contestant

UNASKED = -1.0


def add_truth(rows: Rows, sight: BeliefInputs, hand: int, holder: Contestant) -> None:
    """A row for each suit about `hand`. What is `COMING` is left at 0, to be learned later."""
    loose = shapes.unmatched(hand)
    deadwood = bits.points(loose)
    wanted = knocks = gins = 0
    cards = shapes.outs(hand)
    while cards:
        card = bits.lowest(cards)
        cards &= cards - 1
        left = shapes.left_after(hand, card)
        after = bits.points(left)
        if after < deadwood and not left & bits.bit(card):
            wanted |= bits.bit(card)
        if after <= sight.most < deadwood:
            knocks |= bits.bit(card)
        if after == 0:
            gins |= bits.bit(card)
    outside = (sight.hand | sight.unseen | bits.bit(sight.top)) & ~hand
    for suit in range(4):
        rows.begin(0, NO_CARD)
        _put(rows, HELD, hand >> 16 * suit, sight.unseen >> 16 * suit)
        _put(rows, LOOSE, loose >> 16 * suit, (sight.unseen | sight.known) >> 16 * suit)
        _put(rows, COMING, 0, sight.unseen >> 16 * suit)
        _put(rows, WANTED, wanted >> 16 * suit, outside >> 16 * suit)
        _put(rows, KNOCKS, knocks >> 16 * suit, outside >> 16 * suit)
        _put(rows, GINS, gins >> 16 * suit, outside >> 16 * suit)
        rows.at += 13 * ANSWERS
        for mark in DEADWOOD_MARKS:
            rows.put(deadwood <= mark)
        for mark in UNMATCHED_MARKS:
            rows.put(bits.count(loose) <= mark)
        rows.put(holder.sight.eager and holder.sight.late_limit == 10)
        rows.put(holder.sight.late_limit == 0)
        rows.put(holder.greedy)
        rows.put(holder.scripted)


def _put(rows: Rows, answer: int, right: int, asked: int) -> None:
    for rank in range(13):
        rows.cells[rows.at + 13 * answer + rank] = (
            right >> rank & 1 if asked >> rank & 1 else UNASKED
        )
