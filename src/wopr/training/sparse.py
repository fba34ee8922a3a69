# cython: infer_types=True
"""Networks whose inputs are mostly switches: forward, backward and a step of Adam."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from wopr.engine import native
from wopr.engine.dense import aligned
from wopr.engine.layers import Layers
from wopr.engine.layout import MOST_ON, SETTING_SIZE, WIDE
from wopr.engine.network import Floats, Network
from wopr.training.learner import Moments, fresh_layers


class Inputs(NamedTuple):
    """For each hand: how many `switches` are on and then which; and the `settings`."""

    switches: Any
    settings: Floats


def fresh_switched(shapes: list[tuple[int, int]], random: np.random.Generator) -> Network:
    return Network([aligned(layer) for layer in fresh_layers(shapes, random)])


def forward(network: Network, inputs: Inputs) -> list[Floats]:
    """The hidden layers, and the outputs."""
    first, *upper = network.layers
    wide = Layers(network).starts(inputs.settings)
    _switch(inputs.switches, first, wide, False)
    return Network(upper).activations(wide.reshape(-1, len(upper[0]) - 1))


def backward(network: Network, inputs: Inputs, found: list[Floats], error: Floats) -> list[Floats]:
    """Each layer's gradient, from what `forward` found and the slope in the outputs."""
    first, *upper = network.layers
    gradients, ones = [], np.ones(len(error), np.float32)
    for layer, below in zip(upper[::-1], found[-2::-1], strict=True):
        gradients.append(np.vstack([below.T @ error, ones @ error]))
        error = error @ layer[:-1].T
        error *= below > 0
    table, error = aligned(np.broadcast_to(np.float32(0), first.shape)), error.reshape(-1, WIDE)
    _switch(inputs.switches, table, error, True)
    table[-SETTING_SIZE - 1 : -1] = inputs.settings.T @ error
    table[-1] = np.ones(len(error), np.float32) @ error
    return [table, *gradients[::-1]]


def _switch(switches: Any, table: Floats, units: Floats, back: bool) -> None:
    """With X for the switches: `units = relu(units + X @ table)`, or `table += X.T @ units`."""
    counts = native.ints(switches.reshape(-1))
    rows, all_units = native.floats(table.reshape(-1)), native.floats(units.reshape(-1))
    for row in range(len(switches)):
        size, on = counts[(MOST_ON + 1) * row], native.ints_on(counts, (MOST_ON + 1) * row + 1)
        own = native.floats_on(all_units, WIDE * row)
        if back:
            native.spread(rows, own, on, size)
        else:
            native.switched(own, own, rows, on, size)


class SparseAdam:
    def __init__(self, network: Network) -> None:
        self._layers = network.layers
        self._moments = [Moments(layer) for layer in network.layers]

    def step(self, gradients: list[Floats], rate: float) -> None:
        for layer, moments, gradient in zip(self._layers, self._moments, gradients, strict=True):
            layer -= moments.change(gradient, rate)
