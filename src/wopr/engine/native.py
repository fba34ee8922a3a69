"""The C functions of `native.pxd`, for an install with no compiler."""

from __future__ import annotations

from typing import Any

import numpy as np

from wopr.core import bits
from wopr.engine.layout import POLICY_HIDDEN, SWITCHES

WIDE, NARROW = POLICY_HIDDEN


def _score(start: Any, table: Any, on: Any, size: int, upper: Any) -> float:
    wide = np.maximum(table[: SWITCHES * WIDE].reshape(-1, WIDE)[on[:size]].sum(0) + start, 0)
    layers = upper[: (WIDE + 2) * NARROW].reshape(-1, NARROW)
    return float(np.maximum(wide @ layers[:WIDE] + layers[WIDE], 0) @ layers[-1])


def __getattr__(name: str) -> Any:
    """Cython lets no Python function bear the name of a C one, so they are handed out here."""
    twins = {"lowest": bits.lowest, "count": bits.count, "score": _score, "skew": lambda _: 0}
    if name not in twins:
        raise AttributeError(name)
    return globals().setdefault(name, twins[name])
