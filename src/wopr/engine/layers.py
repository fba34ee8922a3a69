# cython: nonecheck=False
"""`Layers`: a network whose inputs are mostly switches, as `native` runs it."""

from __future__ import annotations

from typing import Any

from wopr.engine import native
from wopr.engine.layout import SETTING_SIZE
from wopr.engine.network import Floats, Network


class Layers:
    """It reads the network's own matrices, and so follows them as they are trained."""

    def __init__(self, network: Network) -> None:
        self._matrices = first, second, third, last = tuple(network.layers)
        self.table: Any = native.floats(first.reshape(-1))
        self.second: Any = native.floats(second.reshape(-1))
        self.third: Any = native.floats(third.reshape(-1))
        self.last: Any = native.floats(last.reshape(-1))

    def starts(self, settings: Floats) -> Floats:
        """For each setting, the first layer's sums before any switch is on."""
        first = self._matrices[0]
        sums: Floats = settings @ first[-SETTING_SIZE - 1 : -1] + first[-1]
        return sums
