"""What happened between two bots, and how sure that makes us.

It holds whole numbers only, so the sum is the same however the games were shared out.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from math import log, sqrt

from wopr.bots.bot import ForfeitError

Z_95 = 1.959964
LEVEL_WITHIN = 0.01
_TYPICAL_PAIRS = 100  # the sequential interval is tightest after about eight times this many


@dataclass
class Tally:
    """Side 0 is the first bot. `pairs` counts deals by its wins, losses and draws in them."""

    pairs: Counter[tuple[int, int, int]] = field(default_factory=Counter)
    endings: Counter[tuple[str, int | None]] = field(default_factory=Counter)  # kind, winner
    points: Counter[int] = field(default_factory=Counter)
    forfeits: Counter[int] = field(default_factory=Counter)
    faults: dict[int, ForfeitError] = field(default_factory=dict)  # each side's first

    def __add__(self, later: Tally) -> Tally:
        return Tally(
            self.pairs + later.pairs,
            self.endings + later.endings,
            self.points + later.points,
            self.forfeits + later.forfeits,
            later.faults | self.faults,
        )

    def add_forfeit(self, side: int, error: ForfeitError) -> None:
        self.forfeits[side] += 1
        self.faults.setdefault(side, error)

    @property
    def wins(self) -> int:
        return sum(wins * count for (wins, _, _), count in self.pairs.items())

    @property
    def losses(self) -> int:
        return sum(losses * count for (_, losses, _), count in self.pairs.items())

    @property
    def games(self) -> int:
        return sum(sum(pair) * count for pair, count in self.pairs.items())

    @property
    def draws(self) -> int:
        return self.games - self.wins - self.losses

    @property
    def hands(self) -> int:
        return self.endings.total()

    @property
    def share(self) -> float:
        """The first bot's share of the games that somebody won."""
        decided = self.wins + self.losses
        return self.wins / decided if decided else 0.5

    def estimate(self) -> tuple[float, float]:
        """The share and its standard error, with each deal's pair of games as one observation.

        One pair won and one lost are added (Bonett and Price, 2012), so that a short or one-sided
        run is not taken for a certainty.
        """
        pairs = self.pairs + Counter({(2, 0, 0): 1, (0, 2, 0): 1})
        decided = self.wins + self.losses + 4
        share = (self.wins + 2) / decided
        spread = sum(
            count * (wins - share * (wins + losses)) ** 2
            for (wins, losses, _), count in sorted(pairs.items())
        )
        return share, sqrt(spread) / decided

    def interval(self, sequential: bool = False) -> tuple[float, float]:
        """95%. The `sequential` one holds however often it was looked at on the way.

        That is Robbins's normal mixture boundary, with the variance estimated.
        """
        share, error = self.estimate()
        width = Z_95
        if sequential:
            pairs = self.pairs.total() + 2
            growth = 1 + pairs / _TYPICAL_PAIRS
            width = sqrt(growth / (growth - 1) * (log(growth) - 2 * log(0.05)))
        return max(0.0, share - width * error), min(1.0, share + width * error)

    def verdict(self, sequential: bool = False) -> str:
        """Of the first bot: `stronger`, `weaker`, `level` or `unclear`."""
        low, high = self.interval(sequential)
        if low > 0.5:
            return "stronger"
        if high < 0.5:
            return "weaker"
        return "level" if 0.5 - LEVEL_WITHIN < low < high < 0.5 + LEVEL_WITHIN else "unclear"
