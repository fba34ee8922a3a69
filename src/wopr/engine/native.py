"""The C functions of `native.pxd`, for an install with no compiler."""

from __future__ import annotations

from typing import Any

import numpy as np

from wopr.core import bits
from wopr.engine.layout import CRITIC_HIDDEN, POLICY_HIDDEN


def _hidden(sizes: tuple[int, int], start: Any, table: Any, on: list[int], upper: Any) -> Any:
    wide, narrow = sizes
    first = np.maximum(table[:-16].reshape(-1, wide)[on].sum(0) + start, 0)
    second = upper[: (wide + 1) * narrow].reshape(-1, narrow)
    return np.maximum(first @ second[:-1] + second[-1], 0)


def _policy(start: Any, table: Any, on: Any, size: int, upper: Any) -> float:
    wide, narrow = POLICY_HIDDEN
    last = upper[(wide + 1) * narrow : (wide + 2) * narrow]
    return float(_hidden(POLICY_HIDDEN, start, table, on[:size], upper) @ last)


def _critic(out: Any, start: Any, table: Any, on: Any, size: int, upper: Any) -> None:
    out[:] = _hidden(CRITIC_HIDDEN, start, table, on[:size], upper).tolist()


_TWINS = {
    "lowest": bits.lowest,
    "length": int.bit_length,
    "count": int.bit_count,
    "skew": lambda _: 0,
    "policy": _policy,
    "critic": _critic,
}


def __getattr__(name: str) -> Any:
    """Cython lets no Python function bear the name of a C one, so they are handed out here."""
    if name not in _TWINS:
        raise AttributeError(name)
    return globals().setdefault(name, _TWINS[name])
