"""`Race`: playouts go to the moves that could still turn out best, until none is worth the work."""

from __future__ import annotations

from collections.abc import Collection
from math import erfc, exp, pi, sqrt
from typing import NamedTuple

from wopr.core.codes import NO_CARD
from wopr.engine.candidates import Candidate, doubt
from wopr.engine.equity import Doubles
from wopr.engine.outlook import Outlook
from wopr.engine.trials import TO_THE_END, USUAL_VARIANCE, WORTH, Trials
from wopr.engine.values import Stop

GUESS_SLOPE = 0.8  # the networks' gaps come true at this share of their size
BIAS = 0.002  # the share of one world's variance that stays, since real players are not the policy
LEAST_GAIN = 30.0  # points for each playout of the limit: a move that promises less is dropped
FIRST_WORLDS, MOST_AT_ONCE = 32, 1500
HORIZON, DEEP_FROM = 4, 10_000  # draws from the stock; a limit of so many playouts doubles it


class Gap(NamedTuple):
    """How far a move is behind the leader, in points, chance and worth; and the error of that."""

    size: Doubles
    error: float
    promise: float


class Race:
    """A gap is the networks' and the playouts', each weighed by its precision."""

    def __init__(self, outlook: Outlook, candidates: list[Candidate], limit: int) -> None:
        self._outlook, self.candidates, self._limit = outlook, candidates, limit
        self.trials: Trials | None = None
        self.draws = _horizon(outlook, limit)
        self.leader, self.stopped = 0, False
        self._gaps: dict[int, Gap] = {}
        self._running = list(range(len(candidates)))

    def run(self, stop: Stop | None, least_worlds: int = 0, kept: Collection[int] = ()) -> None:
        """With `least_worlds`, every move gets so many, and all of the limit is spent.

        The moves `kept` are never dropped.
        """
        if least_worlds:
            self._play(min(least_worlds, FIRST_WORLDS))
        while not self.stopped:
            done = self.trials.worlds(self.leader) if self.trials else 0
            if done >= least_worlds:
                self._drop(kept, 2 if least_worlds else 1)
                worlds = min(max(done, FIRST_WORLDS), self._left() // len(self._running))
                if worlds < 8 or (len(self._running) == 1 and not least_worlds):
                    return
            else:
                worlds = least_worlds - done
            self.stopped = stop is not None and stop()
            if not self.stopped:
                self._play(min(worlds, MOST_AT_ONCE // len(self._running)))

    def _left(self) -> int:
        return self._limit - (self.trials.count if self.trials else 0)

    def _play(self, worlds: int) -> None:
        if self.trials is None:
            lines = [one.line() for one in self.candidates]
            self.trials = Trials(self._outlook.playouts(), lines, self.draws)
        self.trials.run(self._running, worlds)
        self._gaps = {}
        best = min(self._running, key=lambda at: self.gap(at).size[WORTH])
        if self.gap(best).size[WORTH] < 0:
            self.leader, self._gaps = best, {}

    def _drop(self, kept: Collection[int], fewest: int) -> None:
        others = [at for at in self._running if at != self.leader]
        others.sort(key=lambda at: -self.gap(at).promise)
        enough = LEAST_GAIN / max(1, self._limit)
        self._running = [self.leader] + [
            at
            for place, at in enumerate(others, 2)
            if at in kept or place <= fewest or self.gap(at).promise > enough
        ]

    def gap(self, at: int) -> Gap:
        if at not in self._gaps:
            self._gaps[at] = self._gap(at)
        return self._gaps[at]

    def _gap(self, at: int) -> Gap:
        leader, other = self.candidates[self.leader], self.candidates[at]
        size = GUESS_SLOPE * (leader.guess - other.guess)
        if at == self.leader:
            return Gap(size, 0.0, 0.0)
        unsure = doubt(self._outlook, leader, other) ** 2
        variance, worlds, trust = USUAL_VARIANCE, 0, 0.0
        if self.trials and self.trials.worlds(at):
            found, _, variance, worlds = self.trials.gap(self.leader, at)
            noise = variance * (BIAS + 1 / worlds)
            # A glance errs most where much can happen.
            unsure *= max(0.2, variance / USUAL_VARIANCE) ** 1.5
            if worlds >= FIRST_WORLDS:  # and if they are far from the guess, the networks are lost
                unsure = max(unsure, float(found[WORTH] - size[WORTH]) ** 2 / 3 - 2 * noise)
            trust = unsure / (unsure + noise)
            size = size + trust * (found - size)
        final = unsure / (unsure + variance * (BIAS + 1 / (worlds + max(0, self._left()) / 2 + 1)))
        promise = _expected_gain(float(size[WORTH]), sqrt(max(1e-9, (final - trust) * unsure)))
        return Gap(size, sqrt((1 - trust) * unsure), promise)


def _horizon(outlook: Outlook, limit: int) -> int:
    """The draws after which the critic takes over. It knows nothing of some house rules."""
    rules = outlook.view.rules
    if outlook.is_odd:
        return TO_THE_END
    unknown = rules.big_gin or rules.gin_layoffs or rules.last_discard
    draws = HORIZON * 2 if unknown or limit >= DEEP_FROM else HORIZON
    return draws + (outlook.sight.drawn == NO_CARD)


def _expected_gain(gap: float, spread: float) -> float:
    """What it is worth to learn a gap that may yet move by a normal amount."""
    z = abs(gap) / spread
    return spread * (exp(-z * z / 2) / sqrt(2 * pi) - z * erfc(z / sqrt(2)) / 2)
