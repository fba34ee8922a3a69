"""The master's plain positions at many tables, with one call of each network for them all."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from wopr.core import bits, codes, limits, solver
from wopr.core.moves import Move, move_of
from wopr.core.view import View
from wopr.engine.belief_inputs import BeliefInputs
from wopr.engine.equity import LEAST_WEAKNESS, WEAK_REACH, equity_for, stake_inputs
from wopr.engine.features import Options
from wopr.engine.glance import CLOSE, PATIENCE, SEARCH, TRUST
from wopr.engine.judge import FOLLOW_UPS, stock_chances
from wopr.engine.layout import CLUE_SIZE
from wopr.engine.network import Weights
from wopr.engine.outcomes import knock_outcomes
from wopr.engine.rows import Rows
from wopr.engine.style import Style

# A larger product rounds otherwise, so a choice as near as this is left to be made alone.
ROUNDING = 2e-3


class Question(NamedTuple):
    view: View
    style: Style
    memory: int
    effort: int


def is_plain(view: View) -> bool:
    """Whether the mover has a choice, with no knock on offer and the end of the hand not near."""
    if view.turn != view.seat or view.takes >= PATIENCE:
        return False
    if limits.is_spent(view.stock_size - 1, view.takes + 1):
        return False
    eleven = view.hand.mask
    if view.phase_code in (codes.OFFERING, codes.DRAWING) and view.top is not None:
        eleven |= bits.bit(view.top.code)
    elif view.phase_code != codes.DISCARDING:
        return False
    return not solver.discards_within(eleven, eleven, view.most_deadwood)


def best_moves(questions: Sequence[Question], weights: Weights) -> list[Move | None]:
    """For plain positions, the first of `ranked_moves`; or None where rounding could change it."""
    sights, worths, weakness = _believe(questions, weights)
    options = Options(12 * len(questions))
    for number, sight in enumerate(sights):
        _add_every_move(options, sight, number)
    groups, cards = options.plays.groups, options.plays.cards.copy()
    values = np.einsum("ij,ij->i", weights.play.shares(options.plays.matrix), worths[groups])
    starts = np.flatnonzero(np.diff(groups, prepend=-1))
    drawing = cards[starts] == codes.NO_CARD
    leaving = values[starts]
    values[starts[drawing]] = -np.inf
    order = np.lexsort((-values, groups))
    best, second = values[order[starts]], values[order[starts + 1]]
    unsure = abs(weakness - LEAST_WEAKNESS) < ROUNDING / 100
    unsure |= drawing & (abs(abs(best - leaving) - CLOSE) < ROUNDING)
    close = [
        at
        for at in np.flatnonzero(drawing & (abs(best - leaving) < CLOSE)).tolist()
        if questions[at].effort == SEARCH and not sights[at].offered
    ]
    if close:
        searched = _after_draws([sights[at] for at in close], worths[close], weights)
        leaving[close] += TRUST * (searched - leaving[close])
    unsure |= abs(best - np.where(drawing, leaving, second)) < ROUNDING
    left = [codes.PASS if sight.offered else codes.STOCK for sight in sights]
    kinds = np.where(drawing, np.where(best > leaving, codes.TAKE, left), codes.DISCARD)
    found = zip(unsure.tolist(), kinds.tolist(), cards[order[starts]].tolist(), strict=True)
    return [None if near else move_of(kind, card) for near, kind, card in found]


def _add_every_move(options: Options, sight: BeliefInputs, number: int) -> None:
    drawn, choices = sight.drawn, sight.hand
    if drawn == codes.NO_CARD:
        options.face(sight, number, drawn)
        options.add_wait()
        drawn = sight.top
    if drawn != sight.top:
        choices |= bits.bit(drawn)
    options.face(sight, number, drawn)
    while choices:
        options.add_discard(bits.lowest(choices))
        choices &= choices - 1


def _believe(
    questions: Sequence[Question], weights: Weights
) -> tuple[list[BeliefInputs], Any, Any]:
    """What `Judge` works out as it is made: each sight, worths in points, and the weakness."""
    clues, sights, even, ahead = Rows(CLUE_SIZE, 4 * len(questions)), [], [], []
    for view, style, memory, _ in questions:
        score = (*view.scores, view.doubled, False)
        stakes = equity_for(view.rules, weights).stakes(*score)
        even.append(stakes.worth)
        ahead.append(equity_for(view.rules, weights, WEAK_REACH).stakes(*score).worth)
        sight = BeliefInputs(style)
        sight.moves_recalled, sight.pile_recalled = 2 * memory, memory
        sight.play_for(stakes.inputs)
        sight.look(view, clues)
        sights.append(sight)
    beliefs = weights.belief.answers(clues.matrix)
    weakness = beliefs[:, -2:].reshape(-1, 8).mean(1)
    worths = np.array(even)
    worths += (weakness * (weakness >= LEAST_WEAKNESS))[:, None] * (ahead - worths)
    flat = beliefs.reshape(-1).data
    for number, inputs in enumerate(stake_inputs(worths).tolist()):
        sights[number].play_for(inputs)
        sights[number].believe(flat, 4 * number)
    return sights, 25 * worths, weakness


def _after_draws(sights: list[BeliefInputs], worths: Any, weights: Weights) -> Any:
    """For each seat, the mean over the cards that the stock could give of its best move's worth."""
    options, chances = Options(128 * len(sights)), np.zeros((len(sights), 64))
    for number, sight in enumerate(sights):
        cards, chances_of_cards = stock_chances(sight)
        chances[number, cards] = chances_of_cards
        for card in cards:
            options.face(sight, 64 * number + card, card)
            options.add_likely(FOLLOW_UPS)
    plays, knocks = options.plays, options.knocks
    outcomes = [weights.play.shares(plays.matrix), knock_outcomes(weights, knocks.matrix)]
    groups = np.concatenate([plays.groups, knocks.groups])
    best = np.full(chances.size, -1e9)
    np.maximum.at(
        best, groups, np.einsum("ij,ij->i", np.concatenate(outcomes), worths[groups // 64])
    )
    return (chances * best.reshape(-1, 64)).sum(1)
