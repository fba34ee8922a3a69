"""What happened between two bots, and how sure that makes us.

It holds whole numbers only, so the sum is the same however the games were shared out.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from math import log, sqrt
from typing import NamedTuple

Z_95 = 1.959964
LEVEL_WITHIN = 0.01
FEWEST_DEALS = 5  # for an interval of points
_TYPICAL_PAIRS = 100  # the sequential interval is tightest after about eight times this many


class Forfeit(NamedTuple):
    """`game` counts from 1. `account` is the reason, the last words and the way back."""

    game: int
    reason: str
    account: str


@dataclass
class Standing:
    """Side 0 is the first bot. `pairs` counts deals by its wins, losses and draws in them.

    A deal has three figures: each side's points, and the hands played. `sums` has their totals,
    and then those of their nine products.
    """

    pairs: Counter[tuple[int, int, int]] = field(default_factory=Counter)
    endings: Counter[tuple[str, int | None]] = field(default_factory=Counter)  # kind, winner
    sums: list[int] = field(default_factory=lambda: [0] * 12)
    moves: Counter[int] = field(default_factory=Counter)  # those that were timed
    nanoseconds: Counter[int] = field(default_factory=Counter)
    forfeits: Counter[tuple[int, str]] = field(default_factory=Counter)  # side, kind
    first_forfeits: dict[tuple[int, str], Forfeit] = field(default_factory=dict)

    def __add__(self, later: Standing) -> Standing:
        return Standing(
            self.pairs + later.pairs,
            self.endings + later.endings,
            [*map(sum, zip(self.sums, later.sums, strict=True))],
            self.moves + later.moves,
            self.nanoseconds + later.nanoseconds,
            self.forfeits + later.forfeits,
            later.first_forfeits | self.first_forfeits,
        )

    def add_forfeit(self, side: int, kind: str, forfeit: Forfeit) -> None:
        self.forfeits[side, kind] += 1
        self.first_forfeits.setdefault((side, kind), forfeit)

    @property
    def unmoved(self) -> list[int]:
        """The sides that have forfeited without ever making a move."""
        return sorted({side for side, _ in self.forfeits if not self.moves[side]})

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

    def width(self, sequential: bool) -> float:
        """Standard errors to either side, for 95%. The `sequential` width holds however often the
        result was looked at on the way: it is Robbins's normal mixture boundary.
        """
        if not sequential:
            return Z_95
        growth = 1 + (self.pairs.total() + 2) / _TYPICAL_PAIRS
        return sqrt(growth / (growth - 1) * (log(growth) - 2 * log(0.05)))

    def interval(self, sequential: bool = False) -> tuple[float, float]:
        """Of the share."""
        share, error = self.estimate()
        margin = self.width(sequential) * error
        return max(0.0, share - margin), min(1.0, share + margin)

    def points(self, first: int, second: int) -> float:
        """Points a hand, with the two sides' weighted so: 1 and -1 give the first bot's net."""
        return (first * self.sums[0] + second * self.sums[1]) / (self.sums[2] or 1)

    def points_interval(
        self, first: int, second: int, sequential: bool = False
    ) -> tuple[float, float] | None:
        """That of a ratio of two totals, with each deal as one observation."""
        deals, hands, mean = self.pairs.total(), self.sums[2], self.points(first, second)
        if deals < FEWEST_DEALS or not hands:
            return None
        weights = first * hands, second * hands, -first * self.sums[0] - second * self.sums[1]
        products = [row * column for row in weights for column in weights]
        squares = sum(map(int.__mul__, products, self.sums[3:])) / hands**2
        error = sqrt(squares * deals / (deals - 1)) / hands
        margin = _students(self.width(sequential), deals - 1) * error
        return mean - margin, mean + margin

    def verdict(self, sequential: bool = False) -> str:
        """Of the first bot: `stronger`, `weaker`, `level` or `unclear`."""
        if self.unmoved:
            return "unclear"
        low, high = self.interval(sequential)
        if low > 0.5:
            return "stronger"
        if high < 0.5:
            return "weaker"
        return "level" if 0.5 - LEVEL_WITHIN < low < high < 0.5 + LEVEL_WITHIN else "unclear"


def _students(z: float, freedom: int) -> float:
    """The quantile of Student's t that matches the normal's `z`, by Fisher's expansion."""
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
