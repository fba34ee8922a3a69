"""How a hand ends after a move: playouts to the end, weighted to agree with the move's price."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from wopr.core.view import View
from wopr.engine.candidates import Candidate
from wopr.engine.equity import Doubles
from wopr.engine.exact import Solution, UnsolvedError, is_solvable
from wopr.engine.outlook import Outlook, outlook_of
from wopr.engine.search import is_shallow, playouts_in
from wopr.engine.trials import FIELD_OF_ENDING, Trials, endings_of
from wopr.engine.values import Earlier, Endings, Limit, Valued

WORLD_SHARE = 6  # of a look's limit, for one move
SHALLOW_SHARE = 16  # a price can lean on the networks, but a share has only its playouts
MOST_TILT = 0.06  # for each point of worth: a sample that needs more is too thin to be mended


class Forecast(NamedTuple):
    """`taken` is how often the discard is. The sizes are the mean points of a win and of a loss.

    `game` and `their_game` are how often the hand leaves the game won or lost: on a sheet, in all
    the imagined games that follow. `win_worth` is what the mean win does for the game.
    """

    endings: Endings
    taken: float
    game: float
    their_game: float
    win_size: float
    loss_size: float
    win_worth: float


def worlds_in(playouts: int) -> int:
    return max(8, playouts // SHALLOW_SHARE if is_shallow() else playouts)


def forecast(views: Sequence[View], valued: Valued, earlier: Earlier, limit: Limit) -> Forecast:
    """`views` are one position, or guesses at it. Every move meets the same worlds."""
    outlooks = [outlook_of(view, earlier) for view in views]
    candidate = Candidate(valued.move, valued.then, np.zeros(3))
    found = [_played(one, candidate, Limit(limit.playouts // len(views))) for one in outlooks]
    points, chance, worth = outlooks[0].prices
    shares = _tilted(np.mean([each for each, _ in found], 0), worth, valued.worth)
    won, lost = shares * (FIELD_OF_ENDING < 3), shares * np.isin(FIELD_OF_ENDING, (3, 4, 5))
    return Forecast(
        endings_of(shares),
        float(np.mean([taken for _, taken in found])),
        float(shares @ (chance >= 1)),
        float(shares @ (chance <= 0)),
        float(won @ points / max(won.sum(), 1e-9)),
        float(lost @ -points / max(lost.sum(), 1e-9)),
        float(won @ worth / max(won.sum(), 1e-9)),
    )


def _played(outlook: Outlook, candidate: Candidate, limit: Limit) -> tuple[Doubles, float]:
    if is_solvable(outlook.view, playouts_in(limit)):
        with suppress(UnsolvedError):
            return Solution(outlook, playouts_in(limit), None).shares(candidate)
    trials = Trials(outlook.playouts(), [candidate.line()])
    trials.run([0], worlds_in(limit.playouts // WORLD_SHARE))
    return trials.shares(0), trials.taken(0)


def _tilted(shares: Doubles, worth: Doubles, mean: float) -> Doubles:
    """The nearest shares that have this mean worth.

    A price has the networks behind it and the luck of the draws taken out, so it is the better
    estimate. Raw shares would often show the worse of two moves ending better.
    """
    low, high = -MOST_TILT, MOST_TILT
    for _ in range(24):
        slope = (low + high) / 2
        found: Doubles = shares * np.exp(slope * (worth - mean).clip(-500, 500))
        found /= found.sum()
        low, high = (slope, high) if found @ worth < mean else (low, slope)
    return found
