"""`Habits`: what the reader is told of how the opponent played this game's earlier hands."""

from __future__ import annotations

from itertools import pairwise
from math import log

import numpy as np

from wopr.core import bits
from wopr.core.cards import Card, hand_of
from wopr.core.result import Result
from wopr.core.view import View
from wopr.engine import shapes, unmatched
from wopr.engine.layout import HABIT_SIZE
from wopr.engine.network import Floats
from wopr.engine.style import Style

# The height of its discards has four places, by the turn. The rest have one each.
HEIGHT, HANDS, PAIR_BROKEN, JUMP, TOOK, TOOK_LOOSE, THREW_NEAR = 0, *range(4, 10)
KNOCK_TURN, KNOCK_DEADWOOD, DEADWOOD, HIGH_PAIRS, KEPT_HIGHER = range(10, HABIT_SIZE)
CAUTION = 2  # every mean begins with so many usual samples


class Habits:
    """Means, each near 0 for most players. `style` is what the master keeps of those hands."""

    def __init__(self) -> None:
        self.style = Style()
        self._sums, self._counts = [0.0] * HABIT_SIZE, [CAUTION] * HABIT_SIZE
        self.inputs: Floats = np.zeros(HABIT_SIZE, np.float32)

    def note(self, view: View, result: Result) -> None:
        self.style.note(view, result)
        other = 1 - view.seat
        hand = result.spreads[other].hand.mask
        if result.knocker == view.seat:
            hand |= result.layoffs.mask
        shown = [(one.move.kind, one.card) for one in view.history if one.seat == other]
        thrown = [card for kind, card in shown if card and kind == "discard"]
        taken = [card for kind, card in shown if card and kind == "take"]
        loose = unmatched.loose_in(hand)
        self._add(HANDS, 1)
        self._note_discards(thrown, loose)
        self._add(TOOK, len(taken) - 0.2 * len(thrown))
        for card in taken:
            self._add(TOOK_LOOSE, 3 * (not hand & ~loose & bits.bit(card.code)) - 0.6)
        if result.knocker == other:
            self._add(KNOCK_TURN, (len(thrown) - 6) / 3)
            self._add(KNOCK_DEADWOOD, (bits.points(loose) - 4) / 3)
        elif thrown:
            self._note_showdown(thrown, loose)
        self.inputs = np.divide(self._sums, self._counts, dtype=np.float32)

    def _note_discards(self, thrown: list[Card], loose: int) -> None:
        for turn, card in enumerate(thrown):
            self._add(HEIGHT + min(3, turn // 2), card.value - max(6.5, 9.2 - 0.4 * turn))
            self._add(THREW_NEAR, 4 * (unmatched.near(loose) >> card.code & 1) - 0.5)
        for last, card in pairwise(thrown):
            self._add(PAIR_BROKEN, 5 * (unmatched.near(bits.bit(last.code)) >> card.code & 1) - 0.7)
            self._add(JUMP, abs(card.value - last.value) - 2)

    def _note_showdown(self, thrown: list[Card], loose: int) -> None:
        usual = 12 + 45 * 0.75 ** len(thrown)
        self._add(DEADWOOD, 2 * log((bits.points(loose) + 5) / (usual + 5)))
        awaiting = unmatched.near(shapes.outs(loose))
        self._add(HIGH_PAIRS, sum(card.value > 7 for card in hand_of(loose & awaiting)) - 0.8)
        self._add(KEPT_HIGHER, 3 * (shapes.highest_value(loose) > thrown[-1].value) - 1)

    def _add(self, which: int, amount: float) -> None:
        self._sums[which] += amount
        self._counts[which] += 1
