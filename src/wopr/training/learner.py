"""Gradient descent: cross-entropy, back-propagation and Adam."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from wopr.engine.layout import WINS
from wopr.engine.network import (
    ENDS,
    LIMIT_CLASSES,
    Floats,
    Network,
    Weights,
    odds_of,
    shares_of,
)
from wopr.training.selfplay import AllExamples, Examples, joined

HIDDEN = {"belief": (160, 128), "play": (256, 96, 64), "knock": (96, 48)}
BATCH = 512
DECAY = 0.02
# Beside cross-entropy, the squared error in a position's worth counts, and far more so the error
# in the difference between two discards.
WORTH_WEIGHT, PAIR_WEIGHT = 4, 40
MOST_WORTH = 3


def fresh_network(sizes: list[int], random: np.random.Generator) -> Network:
    return Network(fresh_layers([(ins + 1, outs) for ins, outs in pairwise(sizes)], random))


def fresh_layers(shapes: list[tuple[int, int]], random: np.random.Generator) -> list[Floats]:
    layers = []
    for rows, columns in shapes:
        layer = random.normal(0, (2 / (rows - 1)) ** 0.5, (rows, columns))
        layer[-1] = 0
        layers.append(layer.astype(np.float32))
    layers[-1] *= 0.1
    return layers


def fresh_weights(seed: int) -> Weights:
    random = np.random.default_rng(seed)
    belief, play, knock = (
        fresh_network([inputs, *HIDDEN[name], outputs], random)
        for name, (inputs, outputs) in ENDS.items()
    )
    return Weights(belief, play, knock, np.ones((LIMIT_CLASSES, WINS), np.float32))


def belief_error(logits: Floats, examples: Examples) -> Floats:
    """The slope of the loss in each logit. A target below 0 is a question that was not asked."""
    odds = odds_of(logits)
    error: Floats = (odds / (odds + 1) - examples.targets) * (examples.targets >= 0)
    return error


def knock_error(logits: Floats, examples: Examples) -> Floats:
    return shares_of(odds_of(logits)) - examples.targets


def play_error(logits: Floats, examples: Examples, singles: int) -> Floats:
    """After the first `singles` rows come pairs, of which only the difference is taught."""
    shares = shares_of(odds_of(logits))
    error = shares - examples.targets
    worths = np.clip(examples.worths, -MOST_WORTH, MOST_WORTH)
    miss = np.einsum("ij,ij->i", error, worths)
    pairs = miss[singles:].reshape(-1, 2)
    miss[singles:] = PAIR_WEIGHT / 2 * (pairs - pairs[:, ::-1]).reshape(-1)
    miss[:singles] *= WORTH_WEIGHT
    error[singles:] = 0
    worths -= np.einsum("ij,ij->i", shares, worths)[:, None]
    error += miss[:, None] * shares * worths
    return error


def slopes(
    network: Network, rows: Floats, error_of: Callable[[Floats], Floats]
) -> Iterator[tuple[int, Floats, Floats]]:
    """Back-propagation. For each layer, last first: its input, and the slope in its output."""
    *inputs, logits = network.activations(rows)
    error = error_of(logits) / np.float32(len(rows))
    for at in reversed(range(len(inputs))):
        above = error
        if at:
            error = error @ network.layers[at][:-1].T
            error *= inputs[at] > 0
        yield at, inputs[at], above


class Moments:
    """Adam's running means for one matrix."""

    def __init__(self, matrix: Floats) -> None:
        self._mean, self._square = np.zeros_like(matrix), np.zeros_like(matrix)
        self.steps = 0

    def change(self, gradient: Floats, rate: float) -> Floats:
        """What to take from the matrix. It is written over `gradient`."""
        self.steps += 1
        gradient += 1e-12  # or an idle unit's averages would sink into slow subnormal numbers
        self._mean *= 0.9
        self._mean += gradient
        gradient *= gradient
        self._square *= 0.995
        self._square += gradient
        np.sqrt(self._square, out=gradient)
        gradient += 1e-6
        np.divide(self._mean, gradient, out=gradient)
        gradient *= rate * 0.1 * ((1 - 0.995**self.steps) / 0.005) ** 0.5
        return gradient


class Adam:
    """Trains one network in place. Each layer learns as if its inputs had a mean of zero."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._moments = [Moments(layer) for layer in network.layers]

    def step(self, rows: Floats, error_of: Callable[[Floats], Floats], rate: float) -> None:
        ones = np.ones(len(rows), np.float32)
        for at, below, error in slopes(self._network, rows, error_of):
            layer, moments = self._network.layers[at], self._moments[at]
            centre = ones @ below / len(rows)
            gradient = np.empty_like(layer)
            gradient[-1] = ones @ error
            np.matmul(below.T, error - gradient[-1] / len(rows), out=gradient[:-1])
            change = moments.change(gradient, rate)
            change[-1] -= centre @ change[:-1]
            layer -= change
            if moments.steps % 16 == 0:
                layer[:-1] *= 1 - 16 * DECAY * rate


class Learner:
    """Trains all three networks in place."""

    def __init__(self, weights: Weights, seed: int) -> None:
        self._belief, self._play = Adam(weights.belief), Adam(weights.play)
        self._knock = Adam(weights.knock)
        self._random = np.random.default_rng(seed)

    def study(self, gathered: AllExamples, rate: float) -> None:
        """One pass over the examples, in random order."""
        for batch in self._batches(gathered.belief):
            self._belief.step(batch.rows, partial(belief_error, examples=batch), rate)
        for batch in self._batches(gathered.knock):
            self._knock.step(batch.rows, partial(knock_error, examples=batch), rate)
        singles = list(self._batches(gathered.play))
        for batch, pairs in zip(singles, self._batches(gathered.pairs, len(singles)), strict=False):
            both = joined([batch, Examples(*[part.reshape(-1, part.shape[-1]) for part in pairs])])
            error_of = partial(play_error, examples=both, singles=len(batch.rows))
            self._play.step(both.rows, error_of, rate)

    def _batches(self, examples: Examples, count: int = 0) -> Iterator[Examples]:
        order = self._random.permutation(len(examples.rows))
        if count or len(order):
            for batch in np.array_split(order, count or max(1, len(order) // BATCH)):
                yield Examples(*[part[batch] for part in examples])
