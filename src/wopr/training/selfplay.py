"""Play in a batch of tables, and turn what happens into examples for the three networks."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from wopr.core.codes import NO_CARD
from wopr.engine.evaluator import outcomes_of
from wopr.engine.features import Options
from wopr.engine.layout import COMING, OUTCOMES
from wopr.engine.network import Floats, Weights
from wopr.engine.outcomes import DEFENCE_SHARES
from wopr.training.selfplay_batch import SelfPlayBatch

TRACE = 0.6  # the lambda of TD(lambda), for each draw and each discard
PAIR_TRACE = 0.6
FADE = 0.7  # how much less a discard counts as "coming" for each turn that it is away
LABELLED = 4  # one table in so many teaches the belief network


class Examples(NamedTuple):
    """Inputs and right answers. Where the answers are outcomes, `worths` prices them."""

    rows: Floats
    targets: Floats
    worths: Floats


class AllExamples(NamedTuple):
    belief: Examples
    play: Examples
    pairs: Examples
    knock: Examples


class _Choice(NamedTuple):
    """The seats that chose: what they hoped for at best, and the rows of those who played on."""

    seats: Any
    hopes: Floats
    on_whim: Any
    played_on: Any
    rows: Floats
    worths: Floats


class _Turn(NamedTuple):
    endings: list[tuple[int, Floats]]
    thrown: Any
    watchers: Any
    belief: Examples
    drawing: _Choice
    discarding: _Choice
    forked: Any
    fork_rows: Floats
    fork_worths: Floats


def take_turn(batch: SelfPlayBatch, weights: Weights, knocks: Options | None = None) -> _Turn:
    """One turn at every table. With `knocks` to hold their rows, knocks are also tried out."""
    labelled = 0 if knocks is None else -(-len(batch.tables) // LABELLED)
    batch.look(labelled)
    endings, batch.journal.endings = batch.journal.endings, []
    thrown = batch.journal.thrown.copy()
    batch.journal.thrown[:] = NO_CARD
    clues, truths = batch.clues.matrix[: 4 * labelled].copy(), batch.truths.matrix.copy()
    belief = Examples(clues, truths, truths[:, :0])
    batch.offer_draws(weights.belief.answers(batch.clues.matrix).reshape(-1).data)
    outcomes = outcomes_of(batch.options, weights)
    batch.draw(outcomes.reshape(-1).data)
    drawing = _choice(batch, outcomes, drawing=True)
    batch.offer_discards()
    if knocks is not None:
        batch.try_knocks(knocks)
    outcomes = outcomes_of(batch.options, weights)
    batch.discard(outcomes.reshape(-1).data)
    discarding = _choice(batch, outcomes, drawing=False)
    forks = np.array(batch.forks, int).reshape(-1, 4)
    forked, rows = forks[:, :2], batch.options.plays.matrix[forks[:, 2:]]
    watchers, worths = batch.seats[:labelled].copy(), batch.journal.worths[forked]
    return _Turn(endings, thrown, watchers, belief, drawing, discarding, forked, rows, worths)


def _choice(batch: SelfPlayBatch, outcomes: Floats, drawing: bool) -> _Choice:
    plays, seated = batch.options.plays, len(batch.seated)
    seats, best, chosen = batch.seats[:seated], batch.best[:seated], batch.chosen[:seated]
    counts, on_whim = chosen >= 0, chosen != best
    played_on = counts & (chosen < plays.size)
    if drawing:  # a take is valued by the discard that follows it
        played_on[played_on] = plays.cards[chosen[played_on]] == NO_CARD
        counts = played_on | on_whim
    played_on[len(batch.tables) :] = False
    rows, worths = plays.matrix[chosen[played_on]], batch.journal.worths[seats[played_on]]
    hopes = outcomes[best[counts]]
    return _Choice(seats[counts], hopes, on_whim[counts], played_on[counts], rows, worths)


def gather(batch: SelfPlayBatch, weights: Weights, turns: int) -> AllExamples:
    """Play some turns, and return what they teach."""
    knocks = Options(len(batch.tables) * turns // 2 + 1)
    batch.defences.clear()
    played = [take_turn(batch, weights, knocks) for _ in range(turns)]
    defences = DEFENCE_SHARES[batch.defences]
    knock = Examples(knocks.knocks.matrix, defences, defences[:, :0])
    return AllExamples(
        _belief_examples(played), _play_examples(played), _pair_examples(played), knock
    )


def _play_examples(played: list[_Turn]) -> Examples:
    """Work backward: a position's target blends the next hope with what came after that."""
    ahead = np.zeros((len(played[0].thrown), OUTCOMES), np.float32)
    known = np.zeros(len(ahead), bool)
    parts = []
    for turn in reversed(played):
        for choice in (turn.discarding, turn.drawing):
            taught = choice.seats[choice.played_on]
            kept = known[taught]
            parts.append(Examples(choice.rows[kept], ahead[taught[kept]], choice.worths[kept]))
            _step_back(ahead, choice, TRACE * known[choice.seats])
            known[choice.seats] = True
        for seat, outcome in turn.endings:
            ahead[seat], known[seat] = outcome, True
    return joined(parts)


def _pair_examples(played: list[_Turn]) -> Examples:
    """Two discards from one hand, each followed for one round with the same hidden cards.

    Nearly all the luck is common to the two, so their difference is learned far sooner.
    """
    ahead = np.zeros((len(played[0].thrown), OUTCOMES), np.float32)
    parts = []
    for turn in reversed(played):
        parts.append(Examples(turn.fork_rows, ahead[turn.forked], turn.fork_worths))
        ahead[turn.discarding.seats] = turn.discarding.hopes
        _step_back(ahead, turn.drawing, PAIR_TRACE)
        for seat, outcome in turn.endings:
            ahead[seat] = outcome
    return joined(parts[2:])  # the last branches have not ended


def _step_back(ahead: Floats, choice: _Choice, trace: Any) -> None:
    trace = np.where(choice.on_whim, 0, trace).astype(np.float32)
    ahead[choice.seats] = choice.hopes + trace[:, None] * (ahead[choice.seats] - choice.hopes)


def _belief_examples(played: list[_Turn]) -> Examples:
    """Fill in which cards were coming. The last turns are left out: their future is unknown."""
    coming = np.zeros((len(played[0].thrown), 64), np.float32)
    for turn in reversed(played):
        targets = turn.belief.targets[:, 13 * COMING : 13 * COMING + 13]
        targets += (targets == 0) * coming[turn.watchers].reshape(-1, 16)[:, :13]
        seats = np.flatnonzero(turn.thrown != NO_CARD)
        coming[seats] *= FADE
        coming[seats, turn.thrown[seats]] = 1
        coming[[seat for seat, _ in turn.endings]] = 0
    return joined([turn.belief for turn in played[: len(played) * 7 // 8]])


def joined(parts: list[Examples]) -> Examples:
    return Examples(*[np.concatenate(each) for each in zip(*parts, strict=True)])
