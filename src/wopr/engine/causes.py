"""What the gap between two moves comes from."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wopr.core.moves import Move
from wopr.core.view import View
from wopr.engine.equity import Doubles
from wopr.engine.forecast import worlds_in
from wopr.engine.outlook import outlook_of
from wopr.engine.search import HINT, lines_of
from wopr.engine.trials import FIELD_OF_ENDING, POINTS, WORTH, Trials
from wopr.engine.values import Earlier, Endings, Limit

_UNDERCUTS = [Endings._fields.index(name) for name in ("undercut", "their_undercut")]
_COUNTED = [Endings._fields.index(name) for name in ("knock", "their_knock", "their_gin")]


class Causes(NamedTuple):
    """Worth in favour of the better move. The first four together are its lead.

    `danger` is what vanishes if the opponent may not take the card thrown. Of the rest, `undercut`
    is what undercuts bring or cost; `deadwood` is the size of the score in hands that end with this
    seat's deadwood counted; and `melds` is who gets to knock or gin, and how soon. `score` is how
    much of that lead the hand's plain points would not give.
    """

    melds: float
    danger: float
    deadwood: float
    undercut: float
    score: float


def causes(
    view: View,
    better: Move,
    worse: Move,
    earlier: Earlier = (),
    limit: Limit = HINT,
    *,
    seed: int = 0,
    then: Move | None = None,
) -> Causes:
    """`then` is the move that is to follow, if one of the two is a take."""
    outlook = outlook_of(view, earlier, seed)
    pair = [
        one._replace(then=then) if then and one.then else one
        for one in lines_of(outlook, [better, worse])
    ]
    # After a draw from the stock no card has been thrown yet, so there is none to bar.
    barred = [one.line(barred=one.last.kind == "discard") for one in pair]
    trials = Trials(outlook.playouts(), [*[one.line() for one in pair], *barred])
    trials.run(range(4), worlds_in(limit.playouts // 4))
    whole, safe = trials.gap(0, 1).mean, trials.gap(2, 3).mean[WORTH]
    shares, worth = np.array([trials.shares(2), trials.shares(3)]), outlook.prices.worth
    often, brought = _by_kind(shares), _by_kind(shares * worth)
    undercut = (brought[0] - brought[1])[_UNDERCUTS].sum()
    sizes = brought / np.maximum(often, 1e-9)
    deadwood = ((sizes[0] - sizes[1]) * often.min(0))[_COUNTED].sum()
    melds, danger = safe - undercut - deadwood, whole[WORTH] - safe
    return Causes(*map(float, (melds, danger, deadwood, undercut, whole[WORTH] - whole[POINTS])))


def _by_kind(rows: Doubles) -> Doubles:
    return np.array([np.bincount(FIELD_OF_ENDING, row) for row in rows])
