# cython: infer_types=True, boundscheck=False, wraparound=False, initializedcheck=False
"""`Evaluator`: the master's networks on any number of positions, with one call of each for all."""

from __future__ import annotations

from typing import Any

import numpy as np

from wopr.core import bits, solver, spread
from wopr.core.cards import hand_of
from wopr.core.codes import ACES, DISCARD, KNOCK, NO_CARD
from wopr.core.spread import Spread
from wopr.core.view import View
from wopr.engine.belief_inputs import BeliefInputs
from wopr.engine.features import Options
from wopr.engine.layout import CLUE_SIZE, CONTEXT_SIZE, DEFENCES, KNOCK_SIZE, OUTCOMES, TIE_AT
from wopr.engine.network import Floats, Weights
from wopr.engine.outcomes import FORESEEN
from wopr.engine.rows import Rows

NOTHING = -1e9  # the worth of a group with no move
MARKS = len(DEFENCES)
_FORESEEN: Any = FORESEEN.reshape(-1).data


class Evaluator:
    """Get the seats' `beliefs` and `believe` them; add their moves to `options`; then `rank`."""

    def __init__(self, weights: Weights, seats: int) -> None:
        self._weights = weights
        self.clues, self.options = Rows(CLUE_SIZE, 4 * seats), Options(16 * seats)
        self.spreads: list[Spread | None] = []

    def beliefs(self, sights: list[BeliefInputs], views: list[View]) -> Floats:
        """Four rows for each seat. The moves of earlier seats are cleared away."""
        self.clues.clear()
        self.options.clear()
        self.spreads.clear()
        for number in range(len(sights)):
            sight = sights[number]
            sight.look(views[number], self.clues)
        return self._weights.belief.answers(self.clues.matrix)

    def believe(self, sights: list[BeliefInputs], beliefs: Floats) -> None:
        flat: Any = beliefs.reshape(-1).data
        for number in range(len(sights)):
            sight = sights[number]
            sight.believe(flat, 4 * number)

    def add_throws(self, sight: BeliefInputs, group: int) -> None:
        """Every discard and knock with the card drawn, or else the top discard; or just the gins.

        `spreads` gets each knock's spread, or None for the default one.
        """
        drawn = sight.top if sight.drawn == NO_CARD else sight.drawn
        eleven = sight.hand | bits.bit(drawn)
        choices = sight.hand if drawn == sight.top else eleven
        self.options.face(sight, group, drawn)
        gins = solver.discards_within(eleven, choices, 0)
        knocks = gins or solver.discards_within(eleven, choices, sight.most)
        while choices and not gins:
            self.options.add_discard(bits.lowest(choices))
            choices &= choices - 1
        while knocks:
            card = bits.lowest(knocks)
            knocks &= knocks - 1
            self.options.add_plain_knock(card)
            self.spreads.append(None)
            kept = eleven ^ bits.bit(card)
            # Any other spread leaves out a card that could be melded, so it needs room for one.
            room = sight.most - bits.points(kept & ~solver.meldable(kept))
            if not gins and (room >= 10 or solver.meldable(kept) & ACES * (bits.bit(room) - 1)):
                for other in spread.spreads(hand_of(kept), sight.most)[1:]:
                    self.options.add_knock(card, other.set_mask, other.run_mask)
                    self.spreads.append(other)

    def rank(self, worths: Any, groups: int) -> tuple[Any, Any, Any, Any]:
        """Each row of `worths` prices the outcomes of so many `groups`, which follow each other.

        For each group: the worths of its best and second moves, the best one's code, and its row.
        """
        found = np.full((2, len(worths) * groups), NOTHING)
        chosen = np.full((2, len(worths) * groups), -1, np.intc)
        self._worths: Any = worths.reshape(-1).data
        self._best: Any = found.reshape(-1).data
        self._chosen: Any = chosen.reshape(-1).data
        plays, knocks = self.options.plays, self.options.knocks
        self._rank(plays, DISCARD, self._weights.play.shares(plays.matrix).ravel().data, groups)
        if knocks.size:
            self._rank(knocks, KNOCK, knock_outcomes(self._weights, knocks).ravel().data, groups)
        return found[0], found[1], chosen[0], chosen[1]

    def _rank(self, rows: Rows, kind: int, outcomes: Any, groups: int) -> None:
        size = len(self._best) >> 1
        for row in range(rows.size):
            group, worth = rows.labels[2 * row], 0.0
            first = group // groups * OUTCOMES
            for at in range(OUTCOMES):
                worth += outcomes[row * OUTCOMES + at] * self._worths[first + at]
            self._best[size + group] = max(self._best[size + group], min(self._best[group], worth))
            if worth > self._best[group]:
                self._best[group] = worth
                self._chosen[group] = kind << 6 | rows.labels[2 * row + 1]
                self._chosen[size + group] = row


def outcomes_of(options: Options, weights: Weights) -> Floats:
    """The outcomes of the plays, and then those of the knocks."""
    plays = weights.play.shares(options.plays.matrix)
    if not options.knocks.size:
        return plays
    return np.concatenate([plays, knock_outcomes(weights, options.knocks)])


def knock_outcomes(weights: Weights, knocks: Rows) -> Floats:
    """The network guesses only the defender's deadwood. The rest is known, and is in the rows."""
    found = np.zeros((knocks.size, OUTCOMES), np.float32)
    if not knocks.size:
        return found
    defences: Any = weights.knock.shares(knocks.matrix).reshape(-1).data
    outcomes: Any = found.reshape(-1).data
    for row in range(knocks.size):
        deadwood = 0
        while deadwood < 10 and not knocks.cells[row * KNOCK_SIZE + CONTEXT_SIZE + deadwood]:
            deadwood += 1
        tie = 1 if knocks.cells[row * KNOCK_SIZE + TIE_AT] else 0
        for mark in range(MARKS):
            share = defences[row * MARKS + mark]
            first = ((11 * tie + deadwood) * MARKS + mark) * OUTCOMES
            for at in range(OUTCOMES):
                outcomes[row * OUTCOMES + at] += share * _FORESEEN[first + at]
    return found
