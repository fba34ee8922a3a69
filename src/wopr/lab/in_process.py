"""Somebody's Python bot, played in this process on the terms of one in a process of its own."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any

from wopr.bots.bot import Bot
from wopr.core.errors import WoprError
from wopr.core.moves import Move
from wopr.core.result import Result
from wopr.core.view import View
from wopr.lab import wire
from wopr.lab.classes import checked, hears_results, seed_globals
from wopr.lab.faults import Fault, FaultError, crash


class InProcessBot(Bot):
    """A crash or an illegal move is a `ForfeitError`, and the next game has a new bot.

    With `seeding`, each game seeds `random` and `numpy.random`.
    """

    def __init__(self, name: str, make: Callable[[], Any], seeding: bool = True) -> None:
        self._name, self._make, self._seeding = name, make, seeding
        self._load()

    def _load(self) -> None:
        try:
            self._bot = checked(self._make())
        except Exception as error:
            raise self._crashed(error) from error
        self._hears_results = hears_results(self._bot)

    def new_game(self, seed: int) -> None:
        if self._bot is None:
            self._load()
        if self._seeding:
            seed_globals(seed)
        if hasattr(self._bot, "new_game"):
            try:
                self._bot.new_game(seed)
            except Exception as error:
                raise self._crashed(error) from error

    def move(self, view: View) -> Move:
        try:
            answer = self._bot.move(view)
        except Exception as error:
            raise self._crashed(error) from error
        if not isinstance(answer, Move):
            answer = self._read(answer)
        fault = wire.illegal(view, answer)
        if fault is not None:
            raise self._forfeit(fault)
        return answer

    def _read(self, answer: object) -> Move:
        if not isinstance(answer, str):
            raise self._forfeit(wire.no_move(answer))
        try:
            return Move.parse(answer)
        except WoprError as error:
            raise self._forfeit(Fault("no move", f"did not answer with a move. {error}")) from None

    def hand_over(self, view: View, result: Result) -> None:
        if self._hears_results:
            try:
                self._bot.hand_over(view, result)
            except Exception as error:
                raise self._crashed(error) from error

    def close(self) -> None:
        bot, self._bot = self._bot, None
        if hasattr(bot, "close"):
            try:
                bot.close()
            except Exception as error:
                print(f"wopr: In closing, {self._crashed(error)}", file=sys.stderr)

    def _crashed(self, error: Exception) -> BaseException:
        if type(error).__name__ == "BdbQuit":  # the debugger's `quit` ends the run
            return KeyboardInterrupt()
        return self._forfeit(crash(error))

    def _forfeit(self, fault: Fault) -> FaultError:
        self._bot = None
        return FaultError(self, self._name, fault)
