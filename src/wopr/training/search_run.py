"""Training for joshua: first from watching a master play, and then from its own playouts."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wopr.core.chance import as_seed, mix
from wopr.engine.layout import CRITIC_HIDDEN, POLICY_HIDDEN, READER_IN
from wopr.engine.network import Floats, Weights, WeightsError, odds_of, read_arrays
from wopr.engine.reader import reader_rows
from wopr.engine.search_weights import SEARCH_ENDS, SearchWeights, load_search_weights
from wopr.engine.threads import OneThread
from wopr.text.files import replacing
from wopr.training import league, observer
from wopr.training.critic_learner import CriticLearner
from wopr.training.learner import fresh_network
from wopr.training.policy_learner import Choices, batches_of, policy_gradients
from wopr.training.reader_learner import ReaderLearner
from wopr.training.selfplay import outcomes_of
from wopr.training.selfplay_batch import SelfPlayBatch
from wopr.training.sparse import SparseAdam

HIDDEN = {"reader": (160, 128), "policy": POLICY_HIDDEN, "critic": CRITIC_HIDDEN}
READER_RATE, POLICY_RATE, CRITIC_RATE = 2e-3, 8e-3, 3e-3
REHEARSALS = 32  # hands of the policy for each hand of the master
TABLES, TURNS, WHIM = 512, 24, 0.004
READER_BATCH, REPLAYS, REPLAY_ROOM = 128, 3, 600
# How many games in twenty the master is watched against each kind of player in the league.
WATCHED = ("self",) * 10 + ("scripted",) * 3 + ("habit", "forgetful", "greedy") * 2 + ("odd",)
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
        self._seed = mix(as_seed(seed), self.done.watched + self.done.rehearsed)
        self._random = np.random.default_rng(self._seed)
        if not path.exists():
            networks = [
                fresh_network([inputs, *HIDDEN[name], outputs], self._random)
                for name, (inputs, outputs) in SEARCH_ENDS.items()
            ]
            self.weights = SearchWeights(teacher, *networks)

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
        weights, tables = self.weights, min(TABLES, 4 + self.hands // 50)
        batch = SelfPlayBatch(tables, self._seed, weights.master, WATCHED, league.RULES, WHIM)
        reader, adam = ReaderLearner(weights.reader, self._seed), SparseAdam(weights.policy)
        rows = np.empty((TURNS, tables, 4, READER_IN), np.float32)
        replay: deque[Choices] = deque(maxlen=REPLAY_ROOM)
        before = self.done.watched
        while self.done.watched < self.hands:
            pace = _pace(self.done.watched / self.hands)
            turns = [
                _watch_turn(batch, weights.master, rows[at], at * tables) for at in range(TURNS)
            ]
            fields, settings, moves, worths = map(np.concatenate, zip(*turns, strict=True))
            order = self._random.permutation(len(fields))
            for some in np.array_split(order, -(-len(order) // READER_BATCH)):
                chosen = rows.reshape(len(fields), -1)[some].reshape(-1, READER_IN)
                reader.step(chosen, fields[some], READER_RATE * pace)
            for choices in batches_of(fields, settings, moves, worths):
                replay.append(choices)
                for at in (-1, *self._random.integers(len(replay), size=REPLAYS)):
                    adam.step(policy_gradients(weights.policy, replay[at]), POLICY_RATE * pace)
            self.done = self.done._replace(watched=before + batch.journal.hands)
            yield

    def _rehearse(self) -> Iterator[None]:
        learner, hands = CriticLearner(self.weights, self._seed), REHEARSALS * self.hands
        while self.done.rehearsed < hands:
            played = learner.step(CRITIC_RATE * _pace(self.done.rehearsed / hands) ** 2)
            self.done = self.done._replace(rehearsed=self.done.rehearsed + played)
            yield

    def _save(self) -> None:
        with replacing(self.path) as file:
            np.savez(file, search_progress=np.array(self.done, float), **self.weights.arrays())


def _pace(share: float) -> float:
    """The share of the full learning rate, when so much of a stage is done."""
    return min(1.0, 0.01 + 1.2 * (1 - share))


def _watch_turn(
    batch: SelfPlayBatch, master: Weights, rows: Floats, first: int
) -> tuple[Any, Floats, Any, Floats]:
    """A turn at each table. It fills the reader's `rows`, and numbers positions from `first`."""
    batch.look(0)
    batch.journal.endings = []
    logits = master.belief.activations(batch.clues.matrix)[-1]
    rows[:] = reader_rows(batch.clues.matrix, logits).reshape(rows.shape)
    odds = odds_of(logits)
    batch.offer_draws((odds / (1 + odds)).reshape(-1).data)
    fields, settings = observer.observe(batch)
    outcomes = outcomes_of(batch.options, master)
    draws = _moves(batch, outcomes, first, 0)
    batch.draw(outcomes.reshape(-1).data)
    fields[:, observer.DRAWN] = observer.drawn_cards(batch)
    batch.offer_discards()
    outcomes = outcomes_of(batch.options, master)
    throws = _moves(batch, outcomes, first, 1)
    batch.discard(outcomes.reshape(-1).data)
    moves, worths = map(np.concatenate, zip(draws, throws, strict=True))
    order = np.lexsort((moves[:, 1], moves[:, 0]))
    return fields, settings, moves[order], worths[order]


def _moves(batch: SelfPlayBatch, outcomes: Floats, first: int, drawn: int) -> tuple[Any, Floats]:
    """The moves on offer, as `put_moves` takes them, and their worths in points."""
    plays, knocks = batch.options.plays, batch.options.knocks
    tables = np.concatenate([plays.groups, knocks.groups])
    moves = np.full((len(tables), 4), drawn, np.longlong)
    moves[:, 0], moves[:, 2] = first + tables, np.concatenate([plays.cards, knocks.cards])
    moves[:, 3] = np.arange(len(tables)) >= plays.size
    return moves, 25 * np.einsum("ij,ij->i", outcomes, batch.journal.worths[batch.seats[tables]])
