"""The C functions of `native.pxd`, for an install with no compiler."""

from __future__ import annotations

from typing import Any

import numpy as np

from wopr.core import bits
from wopr.engine.layout import NARROW, WIDE


def _switched(out: Any, start: Any, table: Any, on: Any, size: int) -> None:
    out[:WIDE] = np.maximum(table.reshape(-1, WIDE)[on[:size]].sum(0) + start[:WIDE], 0)


def _spread(table: Any, slopes: Any, on: Any, size: int) -> None:
    np.add.at(table.reshape(-1, WIDE), on[:size], slopes[:WIDE])


def _upper(out: Any, first: Any, size: int, second: Any, third: Any) -> None:
    units = first[:size]
    for layer in second.reshape(-1, NARROW), third.reshape(-1, NARROW):
        units = np.maximum(units @ layer[:-1] + layer[-1], 0)
    out[:NARROW] = units


_TWINS = {
    "lowest": bits.lowest,
    "length": int.bit_length,
    "count": int.bit_count,
    "switched": _switched,
    "spread": _spread,
    "upper": _upper,
    "output": lambda hidden, head: float(hidden @ head[:NARROW] + head[NARROW]),
    # In C these are pointers: to an array's start, and to a place further on.
    **dict.fromkeys(("floats", "ints"), np.asarray),
    **dict.fromkeys(("floats_on", "ints_on"), lambda array, at: array[at:]),
}


def __getattr__(name: str) -> Any:
    """Cython lets no Python function bear the name of a C one, so they are handed out here."""
    if name not in _TWINS:
        raise AttributeError(name)
    return globals().setdefault(name, _TWINS[name])
