# cython: infer_types=True
"""`Style`: what the opponent's cards, shown at the end of each hand, say of its habits."""

from __future__ import annotations

from typing import Any

from wopr.core import bits, solver
from wopr.core.codes import DISCARD, KNOCK, NO_CARD, TAKE
from wopr.core.result import Result
from wopr.core.view import View
from wopr.engine import shapes

# Where each count is kept. Knocks and knocks passed up have six: by stage, then low or high.
KNOCKED, HELD_BACK, HANDS, WENT_GIN, KEPT_HIGH, THREW_HIGH, TOOK_LOOSE, OPENED_LOW = (
    0, 6, 12, 13, 14, 15, 16, 17,
)  # fmt: skip


class Style:
    def __init__(self) -> None:
        self.counts = [0.0] * 18

    def __reduce__(self) -> tuple[Any, ...]:
        return Style, (), [self.counts[at] for at in range(18)]

    def __setstate__(self, counts: list[float]) -> None:
        for at in range(18):
            self.counts[at] = counts[at]

    def note(self, view: View, result: Result) -> None:
        """Count what the other seat did in a finished hand."""
        other = 1 - view.seat
        hand = result.spreads[other]._mask
        if result.knocker == view.seat:
            hand |= result.layoffs._mask
        self._count(view, hand, result.knocker == other)

    def _count(self, view: View, hand: int, knocked: bool) -> None:
        turns, last, taken = 0, NO_CARD, 0
        for at in range(view._log_size):
            kind, card = view._log[at] >> 6 & 7, view._log[at] & 63
            if view._log[at] >> 9 == view.seat or card == NO_CARD:
                continue
            if kind == TAKE:
                taken |= bits.bit(card)
            elif kind in (DISCARD, KNOCK):
                turns += 1
                last = card
                if turns <= 3 and bits.value(card) < 8:
                    self.counts[OPENED_LOW] += 0.5
        deadwood, loose = solver.least(hand), shapes.unmatched(hand)
        stage = 2 * ((turns > 3) + (turns > 7)) + (deadwood > 5)
        self.counts[HANDS] += 0.5
        if knocked:
            self.counts[KNOCKED + stage if deadwood else WENT_GIN] += 1
        elif turns and deadwood <= view._most:
            self.counts[HELD_BACK + stage] += 1
        if turns and not knocked:
            kept_higher = shapes.highest_value(loose & ~taken) > bits.value(last)
            self.counts[KEPT_HIGH if kept_higher else THREW_HIGH] += 1
        self.counts[TOOK_LOOSE] += bits.count(loose & taken)
