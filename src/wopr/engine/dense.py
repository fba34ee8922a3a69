# distutils: depends = src/wopr/engine/dense_layer.h
"""A network's answers by the C of `dense.h`: about three times as fast as by NumPy's products."""

from __future__ import annotations

from typing import Any

import numpy as np

LOGITS, CHANCES, SHARES = range(3)  # the last step: none, a sigmoid or a softmax

_NAMES = globals()  # once this module has loaded compiled, those of `dense.pxd` are among them


def most_lanes() -> int:
    """How many numbers the processor's vectors hold; 0 without a compiler."""
    return int(_NAMES["dense_lanes"]()) if "dense_lanes" in _NAMES else 0


def forward(layers: list[Any], rows: Any, last_step: int, lanes: int = 0) -> Any:
    """None without a compiler, and for arrays of a kind or size that the C does not take."""
    lanes = lanes or most_lanes()
    if not lanes:
        return None
    answers = np.empty((len(rows), layers[-1].shape[1]), np.float32)
    return answers if _NAMES["dense_run"]([rows, *layers, answers], last_step, lanes) else None


def aligned(matrix: Any) -> Any:
    """A copy that begins on a cache line, which is read a sixth faster."""
    room = np.empty(matrix.size + 16, np.float32)
    first = -room.ctypes.data % 64 // 4
    copy = room[first : first + matrix.size].reshape(matrix.shape)
    copy[:] = matrix
    return copy
