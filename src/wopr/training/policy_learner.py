"""The playout policy learns to rank moves as the master does."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from wopr.engine.layout import SWITCHES
from wopr.engine.network import Floats, Network
from wopr.training.examples import add_switched, put_moves
from wopr.training.learner import Moments

MOST_ON = 40
SHARPNESS = 0.8  # a move that is a point worse is to be exp(-0.8) times as likely


class Choices(NamedTuple):
    """Moves, those of one decision together, with the `worths` that the master gives them."""

    switches: Any
    settings: Floats
    worths: Floats
    starts: Any


def choices_of(fields: Any, settings: Floats, moves: Any, worths: Floats) -> Choices:
    """From the observer's positions, and moves as `put_moves` takes them."""
    switches = np.empty((len(moves), MOST_ON), np.intc)
    put_moves(fields.data, moves.data, switches.data)
    starts = np.flatnonzero(np.diff(2 * moves[:, 0] + moves[:, 1], prepend=-1))
    return Choices(switches, settings[moves[:, 0]], worths, starts)


def chances(scores: Floats, starts: Any) -> Floats:
    """A softmax within each decision."""
    sizes = np.diff(starts, append=len(scores))
    odds = np.exp(np.maximum(scores - np.maximum.reduceat(scores, starts).repeat(sizes), -30))
    shares: Floats = odds / np.add.reduceat(odds, starts).repeat(sizes)
    return shares


def forward(policy: Network, choices: Choices) -> list[Floats]:
    """The two hidden layers, and the scores."""
    first, second, last = policy.layers
    wide = choices.settings @ first[SWITCHES:-1] + first[-1]
    add_switched(choices.switches.data, first.data, wide.data, False)
    return Network([second, last]).activations(np.maximum(wide, 0, out=wide))


def gradients(policy: Network, choices: Choices) -> list[Floats]:
    """Of the mean cross-entropy between the master's chances and the policy's."""
    first, second, last = policy.layers
    wide, narrow, scores = forward(policy, choices)
    wanted = chances(SHARPNESS * choices.worths, choices.starts)
    error = (chances(scores[:, 0], choices.starts) - wanted)[:, None] / len(choices.starts)
    middle = error * last[:-1].T * (narrow > 0)
    below = middle @ second[:-1].T * (wide > 0)
    table = np.zeros((SWITCHES, first.shape[1]), np.float32)
    add_switched(choices.switches.data, table.data, below.data, True)
    ones = np.ones(len(wide), np.float32)
    return [
        np.vstack([table, choices.settings.T @ below, ones @ below]),
        np.vstack([wide.T @ middle, ones @ middle]),
        np.vstack([narrow.T @ error, ones @ error]),
    ]


class PolicyLearner:
    def __init__(self, policy: Network) -> None:
        self._policy = policy
        self._moments = [Moments(layer) for layer in policy.layers]

    def step(self, choices: Choices, rate: float) -> None:
        found = gradients(self._policy, choices)
        for layer, moments, gradient in zip(self._policy.layers, self._moments, found, strict=True):
            layer -= moments.change(gradient, rate)
