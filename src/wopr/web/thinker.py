"""The engine's work, in other processes: it must never hold up the event loop."""

import asyncio
import os
import signal
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from functools import lru_cache
from typing import Any, TypeVar

from wopr.core.moves import Move
from wopr.room.bot_seat import BotSeat, BotTurn
from wopr.web.limits import BusyError, Limits, Ration

Outcome = TypeVar("Outcome")

_INSTANT = ("rookie", "classic", "random")  # a move takes less than sending it would
_IDLE_SECONDS = 300


class Thinker:
    """Bots have workers apart from the coach's, so that no review delays a game."""

    def __init__(self, limits: Limits) -> None:
        self._bots, self._coach = _Pool(), _Pool()
        self._most = limits.thoughts_a_visitor
        self._thoughts: Counter[str] = Counter()
        self._rations: dict[str, Ration] = defaultdict(lambda: Ration(limits.thinking_seconds))

    async def move(self, turn: BotTurn) -> Move:
        if turn.bot in _INSTANT:
            return BotSeat().move(turn)
        return await self._bots.run(_move, turn)

    async def run(self, visitor: str, work: Callable[..., Outcome], *arguments: Any) -> Outcome:
        """`work`, its arguments and its outcome must pickle."""
        if self._thoughts[visitor] >= self._most:
            raise BusyError("The coach is still thinking for you. Try again in a moment.")
        ration = self._rations[visitor]
        ration.take("The coach has thought a great deal for you. Try again in a minute.", 0)
        self._thoughts[visitor] += 1
        try:
            outcome, seconds = await self._coach.run(_timed, work, *arguments)
        finally:
            self._thoughts -= Counter([visitor])
        ration.charge(seconds)
        return outcome  # type: ignore[no-any-return]

    def close(self) -> None:
        self._bots.close()
        self._coach.close()


class _Pool:
    """Its processes start when they are needed, and end when they have long been idle."""

    def __init__(self) -> None:
        self._executor: Any = None

    async def run(self, work: Callable[..., Outcome], *arguments: Any) -> Outcome:
        from loky import ProcessPoolExecutor, cpu_count  # type: ignore[import-untyped]

        executor = self._executor = self._executor or ProcessPoolExecutor(
            max(1, min(4, cpu_count() // 2)),
            timeout=_IDLE_SECONDS,
            initializer=_start_worker,
            initargs=(os.getpid(),),
        )
        try:
            future = await asyncio.to_thread(executor.submit, work, *arguments)  # it may spawn
            outcome: Outcome = await asyncio.wrap_future(future)
        except BrokenExecutor:
            if self._executor is executor:
                self._executor = None
            raise BusyError("The engine stopped in the middle of a thought. Try again.") from None
        return outcome

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(kill_workers=True)


def _start_worker(server: int) -> None:
    def end_with_server() -> None:
        while os.getppid() == server:
            time.sleep(0.5)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        os.nice(10)  # people's moves come first
        threading.Thread(target=end_with_server, daemon=True).start()


@lru_cache(64)
def _seat(bot: str, seed: int) -> BotSeat:
    return BotSeat()


def _move(turn: BotTurn) -> Move:
    return _seat(turn.bot, turn.seed).move(turn)


def _timed(work: Callable[..., Outcome], *arguments: Any) -> tuple[Outcome, float]:
    start = time.process_time()
    return work(*arguments), time.process_time() - start
