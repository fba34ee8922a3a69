"""Training for joshua: the reader watches a master play, and the policy plays itself."""

from __future__ import annotations

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wopr.core.chance import as_seed, mix
from wopr.engine.evaluator import outcomes_of
from wopr.engine.layout import READER_IN, READER_OUT
from wopr.engine.network import Floats, Weights, WeightsError, odds_of, read_arrays
from wopr.engine.reader import reader_rows
from wopr.engine.search_weights import SWITCHED, SearchWeights, load_search_weights, shapes_of
from wopr.engine.threads import OneThread
from wopr.text.files import replacing
from wopr.training import league
from wopr.training.learner import fresh_network
from wopr.training.observer import Observer
from wopr.training.player_learner import PlayerLearner
from wopr.training.reader_learner import ReaderLearner
from wopr.training.selfplay_batch import SelfPlayBatch
from wopr.training.sparse import fresh_switched

READER_HIDDEN, READER_RATE, READER_BATCH = (192, 160), 2e-3, 128
REHEARSALS = 32  # hands of the policy for each hand of the master
TABLES, TURNS, WHIM = 512, 24, 0.004
# How many games in twenty-four the master is watched against each kind of player in the league.
WATCHED = (
    *["self"] * 10,
    *["scripted", "rookie"] * 3,
    *["forgetful", "classic"] * 2,
    *["habit", "habit", "greedy", "odd"],
)
ROUNDS = 20  # of each stage; the file is saved after each


class Progress(NamedTuple):
    """Hands of the master `watched`, hands of the policy `rehearsed`, and processor time."""

    watched: int
    rehearsed: int
    seconds: float


class SearchRun:
    """The weights file is also the checkpoint. A new one starts from the `teacher`."""

    def __init__(self, path: Path, hands: int, seed: int, teacher: Weights) -> None:
        self.path, self.hands = path, hands
        self.done = Progress(0, 0, 0.0)
        if path.exists():
            self.weights = load_search_weights(path)
            try:
                watched, rehearsed, seconds = read_arrays(path)["search_progress"]
                self.done = Progress(int(watched), int(rehearsed), float(seconds))
            except (KeyError, TypeError, ValueError, OverflowError):
                raise WeightsError(
                    f"{path} holds no training to go on with. Name a new file."
                ) from None
        self._seed = as_seed(seed)
        if not path.exists():
            random = np.random.default_rng(self._seed)
            players = [fresh_switched(shapes_of(name), random) for name in SWITCHED]
            reader = fresh_network([READER_IN, *READER_HIDDEN, READER_OUT], random)
            self.weights = SearchWeights(teacher, reader, *players)

    def rounds(self) -> Iterator[Progress]:
        """Train until the hands are played, saving after each round."""
        self._save()  # so that a folder that cannot be written to is found at once
        began, saved = time.thread_time() - self.done.seconds, self.share
        with OneThread():
            for stage in (self._watch, self._rehearse):
                for _ in stage():
                    if self.share == 1 or self.share >= saved + 0.5 / ROUNDS:
                        self.done = self.done._replace(seconds=time.thread_time() - began)
                        self._save()
                        saved = self.share
                        yield self.done

    @property
    def share(self) -> float:
        """How much of the run is done."""
        watched, rehearsed, _ = self.done
        return (min(1, watched / self.hands) + min(1, rehearsed / REHEARSALS / self.hands)) / 2

    def _watch(self) -> Iterator[None]:
        weights, tables, before = self.weights, min(TABLES, 4 + self.hands // 50), self.done.watched
        seed = mix(self._seed, 2 * before)
        batch = SelfPlayBatch(tables, seed, weights.master, WATCHED, league.RULES, WHIM)
        reader, random = ReaderLearner(weights.reader, seed), np.random.default_rng(seed)
        rows, observer = np.empty((TURNS, tables, 4, READER_IN), np.float32), Observer()
        while self.done.watched < self.hands:
            rate = READER_RATE * _pace(self.done.watched / self.hands)
            fields = np.concatenate(
                [_watch_turn(batch, observer, weights.master, turn) for turn in rows]
            )
            order = random.permutation(len(fields))
            for some in np.array_split(order, -(-len(order) // READER_BATCH)):
                chosen = rows.reshape(len(fields), -1)[some].reshape(-1, READER_IN)
                reader.step(chosen, fields[some], rate)
            self.done = self.done._replace(watched=before + batch.journal.hands)
            yield

    def _rehearse(self) -> Iterator[None]:
        learner = PlayerLearner(self.weights, mix(self._seed, 2 * self.done.rehearsed + 1))
        hands = REHEARSALS * self.hands
        while self.done.rehearsed < hands:
            played = learner.step(_pace(self.done.rehearsed / hands))
            self.done = self.done._replace(rehearsed=self.done.rehearsed + played)
            yield

    def _save(self) -> None:
        with replacing(self.path) as file:
            np.savez(file, search_progress=np.array(self.done, float), **self.weights.arrays())


def _pace(share: float) -> float:
    """The share of the full learning rate, when so much of a stage is done."""
    return min(1.0, 0.01 + 1.2 * (1 - share))


def _watch_turn(batch: SelfPlayBatch, observer: Observer, master: Weights, rows: Floats) -> Any:
    """A turn at each table. It fills the reader's `rows`, and returns the observer's fields."""
    batch.look(0)
    batch.journal.endings = []
    logits = master.belief.logits(batch.clues.matrix)
    fields, habits = observer.observe(batch)
    rows[:] = reader_rows(batch.clues.matrix, logits, habits).reshape(rows.shape)
    odds = odds_of(logits)
    batch.offer_draws((odds / (1 + odds)).reshape(-1).data)
    batch.draw(outcomes_of(batch.options, master).reshape(-1).data)
    batch.offer_discards()
    batch.discard(outcomes_of(batch.options, master).reshape(-1).data)
    return fields
