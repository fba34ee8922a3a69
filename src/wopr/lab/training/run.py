"""A training run: rounds in which each worker learns alone, and the weights are averaged."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wopr.bots.master.network import Weights, WeightsError, load_weights, read_arrays
from wopr.core.chance import mix
from wopr.core.codes import WORD
from wopr.lab.training import league
from wopr.lab.training.curve import Mark, curve_svg
from wopr.lab.training.hall import Hall
from wopr.lab.training.learner import Learner, fresh_weights
from wopr.lab.training.selfplay import gather
from wopr.lab.workers import Workers

RATE = 1.5e-3
TABLES, TURNS = 256, 64  # of one sitting, after which the networks study
HANDS_A_TABLE = 5  # roughly, in one sitting
MOST_SITTINGS = 10
# Each of these changes smoothly between two numbers of hands. Branches pay only once the values
# are roughly right, and from then on they do the exploring that whims did.
BRANCHING = (150_000, 450_000), (0, 1)
WHIM = (600_000, 1_000_000), (0.03, 0.006)


class Stint(NamedTuple):
    """One worker's part of a round: a sitting at each of the learning `rates`."""

    weights: Weights
    seed: int
    tables: int
    whim: float
    branching: float
    rates: list[float]


class Learned(NamedTuple):
    weights: Weights
    hands: int
    seconds: float
    results: list[tuple[str, bool]]


def learn(stint: Stint) -> Learned:
    began = time.thread_time()
    weights = Weights.from_arrays(stint.weights.arrays())
    hall = Hall(
        stint.tables, stint.seed, weights, league.LEAGUE, league.RULES, stint.whim, stint.branching
    )
    learner, before = Learner(weights, stint.seed), None
    for rate in stint.rates:
        lessons = gather(hall, weights, TURNS)
        learner.study(before or lessons, rate)  # playing costs far more than a second look
        learner.study(lessons, rate)
        before = lessons
    weights.wins = 0.9 * weights.wins + hall.journal.wins + np.float32(0.01)
    results = [result for table in hall.tables for result in table.results]
    return Learned(weights, hall.journal.hands, time.thread_time() - began, results)


class Run:
    """The weights file is also the checkpoint: a run goes on from whatever it holds."""

    def __init__(self, path: Path, hands: int, seed: int) -> None:
        self.path, self.hands, self._seed = path, hands, seed & WORD
        self.plot = path.with_suffix(".svg")
        self.marks: list[Mark] = []
        if path.exists():
            self.weights = load_weights(path)
            curve = read_arrays(path).get("curve", np.zeros(0))
            if curve.shape[1:] != (len(Mark._fields),) or not np.isfinite(curve).all():
                raise WeightsError(f"{path} holds no training to go on with. Name a new file.")
            self.marks = [Mark(int(hands), *rest) for hands, *rest in curve.tolist()]
        else:
            self.weights = fresh_weights(self._seed)

    @property
    def last(self) -> Mark:
        return self.marks[-1] if self.marks else Mark(0, 0.0, 0.0, 0.0)

    def rounds(self, workers: Workers) -> Iterator[Mark]:
        """Train until the hands are played, saving after each round."""
        self._save()  # so that a folder that cannot be written to is found at once
        while self.last.hands < self.hands:
            learned = list(workers.map(learn, self._stints(workers.count)))
            arrays = [one.weights.arrays() for one in learned]
            mean = {name: np.mean([one[name] for one in arrays], axis=0) for name in arrays[0]}
            self.weights = Weights.from_arrays(mean)
            results = [result for one in learned for result in one.results]
            hands = self.last.hands + sum(one.hands for one in learned)
            seconds = self.last.seconds + sum(one.seconds for one in learned)
            self.marks.append(
                Mark(hands, seconds, _share(results, "greedy"), _share(results, "scripted"))
            )
            self._save()
            yield self.last

    def _stints(self, count: int) -> list[Stint]:
        """Early rounds are short, since young networks drift apart too fast to be averaged."""
        tables = min(TABLES, max(8, self.last.hands // (100 * count)))
        step = HANDS_A_TABLE * tables * count
        done = range(self.last.hands, self.hands, step)[: min(MOST_SITTINGS, 1 + len(self.marks))]
        rates = [RATE * min(1, 0.01 + 1.25 * (1 - hands / self.hands)) for hands in done]
        seed = mix(self._seed, len(self.marks))
        whim, branching = (float(np.interp(self.last.hands, *ramp)) for ramp in (WHIM, BRANCHING))
        seeds = [mix(seed, worker) for worker in range(count)]
        return [Stint(self.weights, seed, tables, whim, branching, rates) for seed in seeds]

    def _save(self) -> None:
        draft = self.path.with_name(self.path.name + ".part")
        curve = np.array(self.marks, float).reshape(-1, len(Mark._fields))
        with draft.open("wb") as file:
            np.savez(file, curve=curve, **self.weights.arrays())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.path)
        self.plot.write_text(curve_svg(self.marks), encoding="utf-8")


def _share(results: list[tuple[str, bool]], rival: str) -> float:
    games = [won for kind, won in results if kind == rival]
    return sum(games) / max(1, len(games))
