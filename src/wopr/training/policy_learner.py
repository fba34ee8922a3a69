"""The playout policy learns to rank moves as the master does."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from wopr.engine.network import Floats, Network
from wopr.training.examples import put_moves
from wopr.training.observer import SOUND
from wopr.training.sparse import MOST_ON, Inputs, backward, forward

SHARPNESS = 0.8  # a move that is a point worse is to be exp(-0.8) times as likely
OBVIOUS = 12  # points: a move so far behind teaches nothing
BATCH = 384  # decisions


class Choices(NamedTuple):
    """Moves with the `worths` that the master gives them. Each decision's `starts` at some row."""

    inputs: Inputs
    worths: Floats
    starts: Any


def batches_of(fields: Any, settings: Floats, moves: Any, worths: Floats) -> Iterator[Choices]:
    """From the observer's positions, and moves as `put_moves` takes them, in order."""
    starts = _starts(moves)
    sizes = np.diff(starts, append=len(moves))
    near = np.maximum.reduceat(worths, starts).repeat(sizes) - worths < OBVIOUS
    rivals = np.add.reduceat(near.astype(int), starts).repeat(sizes)
    kept = near & (rivals > 1) & (fields[moves[:, 0], SOUND] == 1)
    moves, worths = moves[kept], worths[kept]
    for first, end in pairwise([*_starts(moves)[::BATCH], len(moves)]):
        some, switches = moves[first:end], np.empty((end - first, MOST_ON), np.intc)
        put_moves(fields.data, some.data, switches.data)
        yield Choices(Inputs(switches, settings[some[:, 0]]), worths[first:end], _starts(some))


def _starts(moves: Any) -> Any:
    return np.flatnonzero(np.diff(2 * moves[:, 0] + moves[:, 1], prepend=-1))


def chances(scores: Floats, starts: Any) -> Floats:
    """A softmax within each decision."""
    sizes = np.diff(starts, append=len(scores))
    odds: Floats = np.exp(
        np.maximum(scores - np.maximum.reduceat(scores, starts).repeat(sizes), -30)
    )
    odds /= np.add.reduceat(odds, starts).repeat(sizes)
    return odds


def policy_gradients(policy: Network, choices: Choices) -> list[Floats]:
    """Of the mean cross-entropy between the master's chances and the policy's."""
    found = forward(policy, choices.inputs)
    wanted = chances(SHARPNESS * choices.worths, choices.starts)
    error = (chances(found[-1][:, 0], choices.starts) - wanted) / np.float32(len(choices.starts))
    return backward(policy, choices.inputs, found, error[:, None])
