# cython: infer_types=True, nonecheck=False, boundscheck=False, wraparound=False
"""`Worlds`: the same lines, played out in one imagined world after another."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from wopr.core.chance import Stream
from wopr.core.deal import Deal
from wopr.engine.layout import RECORD_SIZE
from wopr.engine.memory import Memory
from wopr.engine.playouts import Cast, Line, Playouts
from wopr.engine.sampler import Sampler

STEPS = 48  # of the sampler's walk between two worlds


class Worlds:
    """A world is a hand for the opponent, its kind by these odds, and a shuffled stock."""

    def __init__(
        self, root: Deal, cast: Cast, kinds: Sequence[float], sampler: Sampler, stream: Stream
    ) -> None:
        self._root, self.cast, self._kinds = root.copy(), cast, list(kinds)
        self._sampler, self._stream, memory = sampler, stream, Memory()
        memory.recall(root)
        self._playouts = Playouts(self._root, memory, cast, stream)

    def run(self, lines: list[Line], worlds: int, draws: int, records: Any) -> None:
        """Write a record, as in `layout`, for each world and line.

        After so many `draws` from the stock, the critic judges the rest.
        """
        first, playouts, sampler = 0, self._playouts, self._sampler
        for _ in range(worlds):
            self._root._hands[1 - self.cast.seat] = sampler.walk(STEPS)
            self.cast.theirs.kind = kind_by(self._kinds, self._stream)
            playouts.enter(sampler._unseen & ~sampler.hand, draws)
            for line in lines:
                playouts.play(line)
                for at in range(RECORD_SIZE):
                    records[first + at] = playouts.record[at]
                first += RECORD_SIZE


def kind_by(odds: Any, stream: Stream) -> int:
    kind, left = 0, stream.fraction()
    while kind < 3 and left > odds[kind]:
        left -= odds[kind]
        kind += 1
    return kind
