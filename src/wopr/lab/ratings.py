"""Ratings on the Elo scale, fitted to all the pairings at once (Bradley and Terry's model).

The fit exists only among bots that have each, directly or through others, both beaten and been
beaten by the rest. The largest such group is rated, and any other bot has only a bound.
"""

from collections.abc import Mapping
from math import log
from typing import Literal, NamedTuple

import numpy as np

from wopr.lab.standing import Standing

Standings = Mapping[tuple[int, int], Standing]

_ELO = 400 / log(10)


class Rating(NamedTuple):
    """A rating with the half-width of its 95% interval, unless it is only a `bound`.

    The margin of a bound is how much further out the bot would be rated had it drawn one game.
    """

    rating: float = 0.0
    margin: float = 9999.0
    bound: Literal["upper", "lower", "unrated"] | None = "unrated"


def ratings(bots: int, standings: Standings, sequential: bool = False) -> list[Rating]:
    """Those that are no bounds average 0."""
    decided = {
        sides: each
        for sides, each in standings.items()
        if each.wins + each.losses and not each.unmoved
    }
    if not decided:
        return [Rating()] * bots
    rated = _fitted(_largest_group(bots, decided), decided, sequential)
    return [rated.get(bot) or _bound(bot, rated, decided) for bot in range(bots)]


def _largest_group(bots: int, standings: Standings) -> list[int]:
    """Of equal groups, the strongest."""
    above = np.eye(bots, dtype=bool)
    for (first, second), standing in standings.items():
        above[first, second], above[second, first] = standing.wins > 0, standing.losses > 0
    for between in range(bots):
        above |= above[:, [between]] & above[between]
    groups = above & above.T
    member = max(range(bots), key=lambda bot: (groups[bot].sum(), above[bot].sum()))
    return [int(bot) for bot in np.flatnonzero(groups[member])]


def _fitted(group: list[int], standings: Standings, sequential: bool) -> dict[int, Rating]:
    within = {sides: each for sides, each in standings.items() if {*sides} <= {*group}}
    meets = np.zeros((len(within), len(group)))
    for row, sides in enumerate(within):
        meets[row, [*map(group.index, sides)]] = 1, -1
    wins = np.array([each.wins for each in within.values()])
    games = np.array([each.wins + each.losses for each in within.values()])
    strengths = np.zeros(len(group))
    for _ in range(200):  # Newton's method, in bounded steps
        expected = 1 / (1 + np.exp(-meets @ strengths))
        information = meets.T * (games * expected * (1 - expected)) @ meets
        response = np.linalg.inv(information + 1) @ meets.T  # + 1 pins the average
        step = response @ (wins - games * expected)
        strengths += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-10:
            break
    # How far each count of wins may be out. It is never 0, even after a sweep.
    spans = (games + 4) * [each.estimate()[1] * each.width(sequential) for each in within.values()]
    margins = np.sqrt(response**2 @ spans**2)
    return {
        bot: Rating(float(_ELO * strength), float(_ELO * margin), None)
        for bot, strength, margin in zip(group, strengths, margins, strict=True)
    }


def _bound(bot: int, rated: dict[int, Rating], standings: Standings) -> Rating:
    """From its sweep by, or of, the rated bot that is nearest to it."""
    sweeps = []
    for (first, second), standing in standings.items():
        other = {first: second, second: first}.get(bot)
        if other in rated:
            sign = 1 if (standing.wins > 0) == (bot == first) else -1
            rating, margin = rated[other][:2]
            deals = sum(count for pair, count in standing.pairs.items() if pair[0] + pair[1])
            # The least chance that would sweep so many deals one time in forty.
            chance = 0.025 ** (1 / deals)
            gap = _ELO * log(chance / (1 - chance)) - margin
            likely = _ELO * log(2 * (standing.wins + standing.losses) + 1)
            sweeps.append((sign * rating, sign, gap, likely))
    if not sweeps:
        return Rating()
    nearest, sign, gap, likely = max(sweeps)
    return Rating(sign * (nearest + gap), likely - gap, "lower" if sign > 0 else "upper")
