"""Many deals played to their end together, with the master's networks at both seats."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wopr.core import codes, limits
from wopr.core.deal import Deal
from wopr.core.moves import move_of
from wopr.engine.belief_inputs import BeliefInputs
from wopr.engine.equity import Doubles, equity_for
from wopr.engine.evaluator import Evaluator
from wopr.engine.glance import GLANCE, PATIENCE, ranked_moves
from wopr.engine.judge import Judge
from wopr.engine.network import Weights, shipped_weights
from wopr.engine.style import Style

TABLES = 256  # at a time
TAKE_WIDTH, DISCARD_WIDTH = 2, 5  # the likeliest discards after a take, and after any draw


class _Table(NamedTuple):
    deal: Deal
    sights: list[BeliefInputs]
    worths: list[Doubles]


def play_out(
    deals: Sequence[Deal],
    styles: Sequence[Sequence[Style]] | None = None,
    weights: Weights | None = None,
) -> None:
    """Play each deal to its end. Each seat sees only its view, and plays for the game as an equal.

    It weighs its likeliest moves at a glance, as in training. `styles` has, for each deal, what
    each seat knows of the other's habits.
    """
    weights = weights or shipped_weights()
    styles = styles or [[Style()] * 2] * len(deals)
    waiting = list(zip(deals, styles, strict=True))
    evaluator = Evaluator(weights, min(len(deals), TABLES))
    tables: list[_Table] = []
    while tables or waiting:
        while waiting and len(tables) < TABLES:
            tables.append(_table(*waiting.pop(), weights))
        tables = [table for table in tables if _awaits_a_glance(table, weights)]
        if tables:
            _take_turns(tables, evaluator)


def _table(deal: Deal, styles: Sequence[Style], weights: Weights) -> _Table:
    table, equity = _Table(deal, [], []), equity_for(deal.rules, weights)
    for seat in 0, 1:
        stakes = equity.stakes(deal.scores[seat], deal.scores[1 - seat], deal.doubled, False)
        table.sights.append(BeliefInputs(styles[seat]))
        table.sights[seat].play_for(stakes.inputs)
        table.worths.append(stakes.worth)
    return table


def _awaits_a_glance(table: _Table, weights: Weights) -> bool:
    """The last turns of the stock, and of a hand that drags on, are played here, one by one."""
    deal = table.deal
    while not deal.is_over:
        if deal.takes < PATIENCE and not limits.is_spent(deal.stock_size - 1, deal.takes + 1):
            return True
        judge = Judge(deal.view(), weights, table.sights[deal.turn].style)
        deal.play(ranked_moves(judge, 0, GLANCE)[0].move)
    return False


def _take_turns(tables: list[_Table], evaluator: Evaluator) -> None:
    deals, options = [table.deal for table in tables], evaluator.options
    sights = [table.sights[table.deal.turn] for table in tables]
    worths = np.array([table.worths[table.deal.turn] for table in tables])
    evaluator.believe(sights, evaluator.beliefs(sights, [deal.view() for deal in deals]))
    for number, (deal, sight) in enumerate(zip(deals, sights, strict=True)):
        if sight.drawn == codes.NO_CARD:
            options.face(sight, number, codes.NO_CARD)
            options.add_wait()
            if deal.phase_code != codes.MUST_DRAW and sight.top != codes.NO_CARD:
                options.face(sight, number, sight.top)
                options.add_likely(TAKE_WIDTH)
    for deal, sight, code in zip(deals, sights, evaluator.rank(worths, 1)[2].tolist(), strict=True):
        if code >= 0:
            leaving = codes.PASS if sight.offered else codes.STOCK
            deal.play(move_of(leaving if code & 63 == codes.NO_CARD else codes.TAKE, codes.NO_CARD))
    options.clear()
    for number, (deal, sight) in enumerate(zip(deals, sights, strict=True)):
        if deal.phase_code == codes.DISCARDING:
            options.face(sight, number, deal.drawn.code if deal.drawn else sight.drawn)
            options.add_likely(DISCARD_WIDTH)
    for deal, code in zip(deals, evaluator.rank(worths, 1)[2].tolist(), strict=True):
        if code >> 6 == codes.KNOCK and deal.legal_moves[-1].kind == "gin":
            deal.play(deal.legal_moves[-1])
        elif code >= 0:
            deal.play(move_of(code >> 6, code & 63))
