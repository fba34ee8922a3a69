"""The master's moves at many tables, with one call of each network for them all."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from wopr.core import bits, codes, limits, solver
from wopr.core.moves import Move, move_of
from wopr.core.rules import Rules
from wopr.core.view import View
from wopr.engine.belief_inputs import BeliefInputs
from wopr.engine.equity import LEAST_WEAKNESS, WEAK_REACH, equity_for, stake_inputs
from wopr.engine.evaluator import Evaluator
from wopr.engine.glance import CLOSE, PATIENCE, ROUNDING, SEARCH, TRUST
from wopr.engine.judge import FOLLOW_UPS, LEAST_FREE
from wopr.engine.layout import HELD
from wopr.engine.network import Floats, Weights
from wopr.engine.style import Style

TABLES, SEARCHES = 128, 8  # at a time, so that their rows need little memory
_CARDS = np.array([16 * suit + rank for suit in range(4) for rank in range(13)], np.uint64)


class Question(NamedTuple):
    view: View
    style: Style
    memory: int
    effort: int


def is_plain(view: View) -> bool:
    """Whether this seat is to move, and the networks alone decide. `Judge` knows the exceptions."""
    if view.turn != view.seat or view.takes >= PATIENCE or not view.hidden_count:
        return False
    if limits.is_spent(view.stock_size - 1, view.takes + 1):
        return False
    hand, phase = view.hand.mask, view.phase_code
    if phase == codes.DISCARDING:
        if view.drawn is None or not solver.least(hand ^ bits.bit(view.drawn.code)):
            return False
    elif phase in (codes.OFFERING, codes.DRAWING) and view.top is not None and solver.least(hand):
        hand |= bits.bit(view.top.code)
    else:
        return False
    return not view.rules.big_gin or solver.least(hand) > 0


def best_moves(questions: Sequence[Question], weights: Weights) -> list[Move | None]:
    """For plain positions, the first of `ranked_moves`; or None where rounding could change it."""
    evaluator = Evaluator(weights, min(len(questions), TABLES))
    parts = [questions[at : at + TABLES] for at in range(0, len(questions), TABLES)]
    return [move for part in parts for move in _best_moves(part, weights, evaluator)]


def _best_moves(
    questions: Sequence[Question], weights: Weights, evaluator: Evaluator
) -> list[Move | None]:
    sights, worths, beliefs = _believe(questions, weights, evaluator)
    for number, sight in enumerate(sights):
        evaluator.add_throws(sight, 2 * number)
        if sight.drawn == codes.NO_CARD:
            evaluator.options.face(sight, 2 * number + 1, codes.NO_CARD)
            evaluator.options.add_wait()
    found, seconds, chosen, rows = evaluator.rank(worths, 2)
    best, leaving, drawing = found[::2], found[1::2], rows[1::2] >= 0
    unsure = abs(_weaknesses(beliefs) - LEAST_WEAKNESS) < ROUNDING / 100
    unsure |= abs(abs(best - leaving) - CLOSE) < ROUNDING
    close = [
        at
        for at in np.flatnonzero(abs(best - leaving) < CLOSE).tolist()
        if questions[at].effort == SEARCH and not sights[at].offered
    ]
    if close:
        held = beliefs[:, 13 * HELD : 13 * HELD + 13].reshape(-1, 52)[close]
        searched = _after_draws([sights[at] for at in close], held, worths[close], evaluator)
        leaving[close] += TRUST * (searched - leaving[close])
    unsure |= abs(best - np.where(drawing, leaving, seconds[::2])) < ROUNDING
    left = [codes.PASS if sight.offered else codes.STOCK for sight in sights]
    kinds = np.where(drawing, np.where(best > leaving, codes.TAKE, left), chosen[::2] >> 6)
    moves: list[Move | None] = []
    for near, kind, code, row in np.stack([unsure, kinds, chosen[::2], rows[::2]], 1).tolist():
        move = move_of(kind, code & 63)
        if kind == codes.KNOCK and (spread := evaluator.spreads[row]) is not None:
            move = Move("knock", move.card, spread.melds)
        moves.append(None if near else move)
    return moves


@lru_cache(maxsize=1024)
def _stakes(
    rules: Rules, weights: Weights, scores: tuple[int, int], doubled: bool
) -> tuple[Any, list[float]]:
    """The worths against an equal and against a weak opponent, and the inputs for an equal."""
    even = equity_for(rules, weights).stakes(*scores, doubled, False)
    ahead = equity_for(rules, weights, WEAK_REACH).stakes(*scores, doubled, False)
    return np.array([even.worth, ahead.worth]), even.inputs.tolist()


def _believe(
    questions: Sequence[Question], weights: Weights, evaluator: Evaluator
) -> tuple[list[BeliefInputs], Any, Floats]:
    """What `Judge` works out as it is made: each sight, worths in points, and the beliefs."""
    sights, both = [], []
    for view, style, memory, _ in questions:
        worths, inputs = _stakes(view.rules, weights, view.scores, view.doubled)
        sight = BeliefInputs(style)
        sight.moves_recalled, sight.pile_recalled = 2 * memory, memory
        sight.play_for(inputs)
        sights.append(sight)
        both.append(worths)
    beliefs = evaluator.beliefs(sights, [question.view for question in questions])
    weakness, (even, ahead) = _weaknesses(beliefs), np.array(both).swapaxes(0, 1)
    worths = even + (weakness * (weakness >= LEAST_WEAKNESS))[:, None] * (ahead - even)
    for sight, inputs in zip(sights, stake_inputs(worths).tolist(), strict=True):
        sight.play_for(inputs)
    evaluator.believe(sights, beliefs)
    return sights, 25 * worths, beliefs


def _weaknesses(beliefs: Floats) -> Any:
    return beliefs[:, -2:].reshape(-1, 8).mean(1)


def _after_draws(sights: list[BeliefInputs], held: Any, worths: Any, evaluator: Evaluator) -> Any:
    """For each seat, the mean over the cards that the stock could give of its best move's worth."""
    found = []
    for first in range(0, len(sights), SEARCHES):
        evaluator.options.clear()
        for number, sight in enumerate(sights[first : first + SEARCHES]):
            evaluator.options.add_draws(sight, 64 * number, FOLLOW_UPS)
        found.append(evaluator.rank(worths[first : first + SEARCHES], 64)[0])
    unseen = np.array([sight.unseen for sight in sights], np.uint64)[:, None] >> _CARDS & 1
    free = (1 - held.astype(float) + LEAST_FREE) * unseen
    return (free * np.concatenate(found).reshape(-1, 64)[:, _CARDS]).sum(1) / free.sum(1)
