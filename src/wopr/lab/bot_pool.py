"""The bots that a worker keeps loaded from one task to the next."""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from wopr.bots.bot import Bot
from wopr.core.errors import WoprError


class BotPool:
    """One run's bots. A Dask worker runs tasks in threads, so each bot is lent to one at a time."""

    def __init__(self) -> None:
        self._idle: defaultdict[Hashable, list[Bot]] = defaultdict(list)
        self._all: list[Bot] = []
        self._closed = False

    @contextmanager
    def lend(self, key: Hashable, load: Callable[[], Bot]) -> Iterator[Bot]:
        with _LOCK:
            bot = self._idle[key].pop() if self._idle[key] else None
        if bot is None:
            self._check_open()
            bot = load()
            self._all.append(bot)
            if self._closed:  # while it loaded
                bot.close()
        self._check_open()
        yield bot
        self._idle[key].append(bot)

    def _check_open(self) -> None:
        if self._closed:
            raise WoprError("The run is over.")

    def close(self) -> None:
        self._closed = True
        self._idle.clear()
        while self._all:
            self._all.pop().close()


_LOCK = threading.Lock()
_POOLS: dict[str, BotPool] = {}


def pool_of(run: str) -> BotPool:
    return _POOLS.setdefault(run, BotPool())


def close_pool(run: str) -> None:
    pool_of(run).close()
