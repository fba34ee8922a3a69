# cython: infer_types=True, boundscheck=False, wraparound=False, initializedcheck=False
"""Hands of the playout policy against itself, written down for the critic to learn from."""

from __future__ import annotations

from typing import Any, NamedTuple

from wopr.core import deal as deals
from wopr.core import deck as decks
from wopr.core.chance import Stream
from wopr.core.codes import ALL_CARDS, KNOCK, NO_CARD, PASS, STOCK, TAKE
from wopr.core.deal import Deal
from wopr.core.rules import Rules
from wopr.engine import playouts
from wopr.engine.critic import CriticInputs
from wopr.engine.policy import Policy

ODD_TAKES = 32  # one hand in so many opens with takes for no reason, as some people's do


class Pairing(NamedTuple):
    rules: Rules
    policies: tuple[Policy, Policy]


def rehearse(pairings: list[Pairing], seed: int, rows: Any, notes: Any) -> int:
    """Play hands until `rows` is nearly full, and return how many of them were written.

    There is a row of switches before each draw from the stock. Its note has twice the pairing's
    number plus the mover's seat; then the mover's ending if the hand has no later row, or else -1.
    """
    inputs, stream, row = CriticInputs(), Stream(seed), 0
    while row + 32 <= rows.shape[0]:
        number = stream.below(len(pairings))
        end = _play_hand(pairings[number], stream, inputs, rows, notes, row)
        while row < end:
            notes[row, 0] += 2 * number
            row += 1
    return row


def _play_hand(
    pairing: Pairing, stream: Stream, inputs: CriticInputs, rows: Any, notes: Any, row: int
) -> int:
    deal = deals.dealt(decks.shuffled_deck(stream), pairing.rules, stream.below(2), (0, 0))
    start, odd, policies = row, stream.below(ODD_TAKES) == 0, pairing.policies
    for at in range(2):
        mover = policies[at]
        mover.memory.recall(deal, at)
    while deal.result is None:
        mover, other = policies[deal._turn], policies[1 - deal._turn]
        stock = ALL_CARDS & ~(deal._hands[0] | deal._hands[1] | deal._pile_mask())
        unseen = stock | deal._hands[1 - deal._turn] & ~deal._known[1 - deal._turn]
        if deal._allows(KNOCK):
            _play(deal, other, mover.after_drawing(deal, unseen))
        elif odd and row == start and deal._allows(TAKE) and stream.below(4):
            _play(deal, other, TAKE << 6 | NO_CARD)
        elif deal._allows(TAKE) and (code := mover.after_taking(deal, unseen)) >= 0:
            _play(deal, other, TAKE << 6 | NO_CARD)
            _play(deal, other, code)
        elif deal._allows(STOCK):
            inputs.describe(deal, stock, mover.kind, other.kind)
            rows[row, 0], notes[row, 0], notes[row, 1] = inputs.size, deal._turn, -1
            for at in range(inputs.size):
                rows[row, 1 + at] = inputs.on[at]
            row += 1
            _play(deal, other, STOCK << 6 | NO_CARD)
        else:
            _play(deal, other, PASS << 6 | NO_CARD)
    if row > start:
        notes[row - 1, 1] = playouts.ending_of(deal.result, notes[row - 1, 0])
    return row


def _play(deal: Deal, watcher: Policy, code: int) -> None:
    watcher.memory.saw(code >> 6, code & 63, deal._top())
    deal._play(code >> 6, code & 63, None)


def trace_back(notes: Any, hopes: Any, targets: Any, trace: float) -> None:
    """TD(lambda): given the `targets` of each hand's last row, fill in those of the others."""
    wins = hopes.shape[1] // 2
    for row in range(hopes.shape[0] - 2, -1, -1):
        if notes[row, 1] < 0:
            same = notes[row, 0] == notes[row + 1, 0]
            for at in range(2 * wins + 1):
                there = at if same or at == 2 * wins else at + wins if at < wins else at - wins
                hope = hopes[row + 1, there]
                targets[row, at] = hope + trace * (targets[row + 1, there] - hope)
