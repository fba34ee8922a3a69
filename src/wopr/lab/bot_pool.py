"""The bots that a worker keeps loaded from one task to the next."""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from wopr.bots.bot import Bot
from wopr.core.errors import WoprError


class Stable:
    """One run's bots. A Dask worker runs tasks in threads, so each bot is lent to one at a time."""

    def __init__(self) -> None:
        self._idle: defaultdict[Hashable, list[Bot]] = defaultdict(list)
        self._all: list[Bot] = []
        self._closed = False

    @contextmanager
    def lend(self, stall: Hashable, load: Callable[[], Bot]) -> Iterator[Bot]:
        with _LOCK:
            bot = self._idle[stall].pop() if self._idle[stall] else None
        if bot is None:
            bot = load()
            self._all.append(bot)
        if self._closed:
            bot.close()
            raise WoprError("The run is over.")
        yield bot
        self._idle[stall].append(bot)

    def close(self) -> None:
        self._closed = True
        self._idle.clear()
        while self._all:
            self._all.pop().close()


_LOCK = threading.Lock()
_STABLES: dict[str, Stable] = {}


def stable_of(run: str) -> Stable:
    return _STABLES.setdefault(run, Stable())


def close_stable(run: str) -> None:
    stable_of(run).close()
