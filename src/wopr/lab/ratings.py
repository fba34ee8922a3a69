"""Ratings on the Elo scale, fitted to all the matches at once (Bradley and Terry's model)."""

from collections.abc import Mapping
from math import log

import numpy as np

from wopr.lab.standing import Z_95, Tally

_ELO = 400 / log(10)


def ratings(bots: int, tallies: Mapping[tuple[int, int], Tally]) -> list[tuple[float, float]]:
    """Each bot's rating and the half-width of its 95% interval. The ratings average 0."""
    meets = np.zeros((len(tallies), bots))
    for row, sides in enumerate(tallies):
        meets[row, list(sides)] = 1, -1
    # These shares are never 0 or 1, so a bot that wins every game still has a finite rating.
    shares, errors = np.array([tally.estimate() for tally in tallies.values()]).T
    games = np.array([tally.wins + tally.losses + 4 for tally in tallies.values()])
    strengths = np.zeros(bots)
    for _ in range(200):  # Newton's method, in bounded steps
        expected = 1 / (1 + np.exp(-meets @ strengths))
        information = meets.T * (games * expected * (1 - expected)) @ meets
        response = (np.linalg.inv(information + 1) @ meets.T) * games  # + 1 pins the average
        step = response @ (shares - expected)
        strengths += step / max(1, np.abs(step).max())
    margins = Z_95 * np.sqrt(response**2 @ errors**2)
    return list(zip((_ELO * strengths).tolist(), (_ELO * margins).tolist(), strict=True))
