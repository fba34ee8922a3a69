"""Networks whose inputs are mostly switches: forward, backward and a step of Adam."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from wopr.engine.layout import SETTING_SIZE
from wopr.engine.network import Floats, Network
from wopr.training.examples import add_switched
from wopr.training.learner import Moments

MOST_ON = 64


class Inputs(NamedTuple):
    """For each row: how many `switches` are on and then which; and the `settings`."""

    switches: Any
    settings: Floats


def forward(network: Network, inputs: Inputs) -> list[Floats]:
    """The two hidden layers, and the outputs."""
    first, *upper = network.layers
    wide = inputs.settings @ first[-SETTING_SIZE - 1 : -1]
    wide += first[-1]
    add_switched(inputs.switches.data, first.data, wide.data, False)
    return Network(upper).activations(np.maximum(wide, 0, out=wide))


def backward(network: Network, inputs: Inputs, found: list[Floats], error: Floats) -> list[Floats]:
    """Each layer's gradient, from what `forward` found and the slope in the outputs."""
    first, second, last = network.layers
    wide, narrow, _ = found
    middle = error @ last[:-1].T
    middle *= narrow > 0
    below = middle @ second[:-1].T
    below *= wide > 0
    ones, table = np.ones(len(wide), np.float32), np.zeros_like(first)
    add_switched(inputs.switches.data, table.data, below.data, True)
    table[-SETTING_SIZE - 1 : -1], table[-1] = inputs.settings.T @ below, ones @ below
    return [
        table,
        np.vstack([wide.T @ middle, ones @ middle]),
        np.vstack([narrow.T @ error, ones @ error]),
    ]


class SparseAdam:
    def __init__(self, network: Network) -> None:
        self._layers = network.layers
        self._moments = [Moments(layer) for layer in network.layers]

    def step(self, gradients: list[Floats], rate: float) -> None:
        for layer, moments, gradient in zip(self._layers, self._moments, gradients, strict=True):
            layer -= moments.change(gradient, rate)
