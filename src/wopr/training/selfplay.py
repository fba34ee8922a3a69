"""Play in the hall, and turn what happens into lessons for the three networks."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from wopr.core.codes import NO_CARD
from wopr.engine.features import Options
from wopr.engine.layout import COMING, OUTCOMES
from wopr.engine.network import Floats, Weights
from wopr.engine.outcomes import DEFENCE_SHARES, knock_outcomes
from wopr.training.selfplay_batch import Hall

TRACE = 0.6  # the lambda of TD(lambda), for each draw and each discard
PAIR_TRACE = 0.6
FADE = 0.7  # how much less a discard counts as "coming" for each turn that it is away
LABELLED = 4  # one table in so many teaches the belief network


class Lesson(NamedTuple):
    """Inputs and right answers. Where the answers are outcomes, `worths` prices them."""

    rows: Floats
    targets: Floats
    worths: Floats


class Lessons(NamedTuple):
    belief: Lesson
    play: Lesson
    pairs: Lesson
    knock: Lesson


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
    belief: Lesson
    drawing: _Choice
    discarding: _Choice
    forked: Any
    fork_rows: Floats
    fork_worths: Floats


def take_turn(hall: Hall, weights: Weights, knocks: Options | None = None) -> _Turn:
    """One turn at every table. With `knocks` to hold their rows, knocks are also tried out."""
    labelled = 0 if knocks is None else -(-len(hall.tables) // LABELLED)
    hall.look(labelled)
    endings, hall.journal.endings = hall.journal.endings, []
    thrown = hall.journal.thrown.copy()
    hall.journal.thrown[:] = NO_CARD
    clues, truths = hall.clues.matrix[: 4 * labelled].copy(), hall.truths.matrix.copy()
    belief = Lesson(clues, truths, truths[:, :0])
    hall.offer_draws(weights.belief.answers(hall.clues.matrix).reshape(-1).data)
    outcomes = _outcomes(hall.options, weights)
    hall.draw(outcomes.reshape(-1).data)
    drawing = _choice(hall, outcomes, drawing=True)
    hall.offer_discards()
    if knocks is not None:
        hall.try_knocks(knocks)
    outcomes = _outcomes(hall.options, weights)
    hall.discard(outcomes.reshape(-1).data)
    discarding = _choice(hall, outcomes, drawing=False)
    forks = np.array(hall.forks, int).reshape(-1, 4)
    forked, rows = forks[:, :2], hall.options.plays.matrix[forks[:, 2:]]
    watchers, worths = hall.seats[:labelled].copy(), hall.journal.worths[forked]
    return _Turn(endings, thrown, watchers, belief, drawing, discarding, forked, rows, worths)


def _outcomes(options: Options, weights: Weights) -> Floats:
    plays, knocks = options.plays.matrix, options.knocks.matrix
    return np.concatenate([weights.play.shares(plays), knock_outcomes(weights, knocks)])


def _choice(hall: Hall, outcomes: Floats, drawing: bool) -> _Choice:
    plays, seated = hall.options.plays, len(hall.seated)
    seats, best, chosen = hall.seats[:seated], hall.best[:seated], hall.chosen[:seated]
    counts, on_whim = chosen >= 0, chosen != best
    played_on = counts & (chosen < plays.size)
    if drawing:  # a take is valued by the discard that follows it
        played_on[played_on] = plays.cards[chosen[played_on]] == NO_CARD
        counts = played_on | on_whim
    played_on[len(hall.tables) :] = False
    rows, worths = plays.matrix[chosen[played_on]], hall.journal.worths[seats[played_on]]
    hopes = outcomes[best[counts]]
    return _Choice(seats[counts], hopes, on_whim[counts], played_on[counts], rows, worths)


def gather(hall: Hall, weights: Weights, turns: int) -> Lessons:
    """Play some turns, and return what they teach."""
    knocks = Options(len(hall.tables) * turns // 2 + 1)
    hall.defences.clear()
    played = [take_turn(hall, weights, knocks) for _ in range(turns)]
    defences = DEFENCE_SHARES[hall.defences]
    knock = Lesson(knocks.knocks.matrix, defences, defences[:, :0])
    return Lessons(_belief_lesson(played), _play_lesson(played), _pair_lesson(played), knock)


def _play_lesson(played: list[_Turn]) -> Lesson:
    """Work backward: a position's target blends the next hope with what came after that."""
    ahead = np.zeros((len(played[0].thrown), OUTCOMES), np.float32)
    known = np.zeros(len(ahead), bool)
    lessons = []
    for turn in reversed(played):
        for choice in (turn.discarding, turn.drawing):
            taught = choice.seats[choice.played_on]
            kept = known[taught]
            lessons.append(Lesson(choice.rows[kept], ahead[taught[kept]], choice.worths[kept]))
            _step_back(ahead, choice, TRACE * known[choice.seats])
            known[choice.seats] = True
        for seat, outcome in turn.endings:
            ahead[seat], known[seat] = outcome, True
    return joined(lessons)


def _pair_lesson(played: list[_Turn]) -> Lesson:
    """Two discards from one hand, each followed for one round with the same hidden cards.

    Nearly all the luck is common to the two, so their difference is learned far sooner.
    """
    ahead = np.zeros((len(played[0].thrown), OUTCOMES), np.float32)
    lessons = []
    for turn in reversed(played):
        lessons.append(Lesson(turn.fork_rows, ahead[turn.forked], turn.fork_worths))
        ahead[turn.discarding.seats] = turn.discarding.hopes
        _step_back(ahead, turn.drawing, PAIR_TRACE)
        for seat, outcome in turn.endings:
            ahead[seat] = outcome
    return joined(lessons[2:])  # the last branches have not ended


def _step_back(ahead: Floats, choice: _Choice, trace: Any) -> None:
    trace = np.where(choice.on_whim, 0, trace).astype(np.float32)
    ahead[choice.seats] = choice.hopes + trace[:, None] * (ahead[choice.seats] - choice.hopes)


def _belief_lesson(played: list[_Turn]) -> Lesson:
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


def joined(lessons: list[Lesson]) -> Lesson:
    return Lesson(*[np.concatenate(part) for part in zip(*lessons, strict=True)])
