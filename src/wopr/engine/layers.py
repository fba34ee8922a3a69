"""`Layers`: a network whose inputs are mostly switches, laid out for `native`."""

from __future__ import annotations

from typing import Any

import numpy as np

from wopr.engine import native
from wopr.engine.layout import SETTING_SIZE
from wopr.engine.network import Floats, Network

TABLE_ROOM, UPPER_ROOM = 131088, 4176  # the critic's, and 16 to spare for the skew


class Layers:
    """`table` has a row for each switch. `upper` is the second layer and the first output's."""

    def __init__(self, network: Network) -> None:
        first, second, last = network.layers
        self._setting = first[-SETTING_SIZE - 1 :]
        self.table: Any = np.zeros(TABLE_ROOM).tolist()
        self.upper: Any = np.zeros(UPPER_ROOM).tolist()
        self.table = _placed(first[: -SETTING_SIZE - 1], native.skew(self.table), TABLE_ROOM)
        self.upper = _placed(np.append(second, last[:-1, 0]), native.skew(self.upper), UPPER_ROOM)

    def start(self, setting: Floats) -> list[float]:
        """The first layer's sums before any switch is on."""
        sums: list[float] = (setting @ self._setting[:-1] + self._setting[-1]).tolist()
        return sums


def _placed(numbers: Floats, skew: int, room: int) -> Floats:
    return np.pad(numbers.reshape(-1), (skew, room - numbers.size - skew))
