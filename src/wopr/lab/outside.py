"""Bots that run in a process of their own. Whatever one does wrong is a `ForfeitError`."""

from __future__ import annotations

import json
import pickle
import shlex
import sys
from binascii import b2a_base64
from typing import Any

from wopr.bots.bot import Bot, ForfeitError
from wopr.core.deal import check_move
from wopr.core.errors import WoprError, quoted
from wopr.core.moves import Move
from wopr.core.result import Result
from wopr.core.view import View
from wopr.lab.child import Child, ChildError
from wopr.protocol import engines as protocol
from wopr.text.names import printable

SECONDS_TO_LOAD = 60.0  # and for a class, to close


class OutsideBot(Bot):
    """After a forfeit its process is gone, and the next call starts a new one."""

    _if_silent = ""

    def __init__(self, name: str, seconds: float, folder: str | None, echo: bool) -> None:
        self._name, self._seconds, self._folder, self._echo = name, seconds, folder, echo
        self._seed: int | None = None
        self._closed = False
        self._child: Child | None = None
        self._start()

    def _start(self) -> None:
        raise NotImplementedError

    def _announce(self, seed: int) -> None:
        raise NotImplementedError

    def _choose(self, view: View) -> Move:
        raise NotImplementedError

    def new_game(self, seed: int) -> None:
        self._seed = None
        self._running()
        self._seed = seed
        self._announce(seed)

    def move(self, view: View) -> Move:
        move = self._choose(view)
        try:
            check_move(view, move)
        except WoprError as error:
            raise self._forfeit(f"played {quoted(move)}, which is illegal. {error}") from None
        return move

    def close(self) -> None:
        self._closed = True
        child, self._child = self._child, None
        if child is not None and (fault := child.close(self._seconds_to_close(), self._tell_wait)):
            reason = printable(f"{self._name} did not close cleanly: it {fault}.")
            print(f"wopr: {ForfeitError(reason, child.last_words())}", file=sys.stderr)

    def _tell_wait(self) -> None:
        wait = f"Waiting up to {self._seconds_to_close():g} s for {self._name} to close."
        print(printable(wait), file=sys.stderr)

    def _seconds_to_close(self) -> float:
        return min(self._seconds, SECONDS_TO_LOAD)

    def _running(self) -> Child:
        if self._child is None and not self._closed:
            self._start()
            if self._seed is not None:
                self._announce(self._seed)
        child = self._child
        if child is None or self._closed:
            self.close()
            raise self._forfeit("has been closed")
        return child

    def _ask(self, line: bytes, seconds: float) -> dict[str, Any]:
        try:
            said = self._running().ask(line, seconds).decode("utf-8-sig", "replace").strip()
        except ChildError as error:
            hint = self._if_silent if str(error).startswith("did not answer") else ""
            raise self._forfeit(f"{error}{hint}") from None
        try:
            answer = protocol.read_object(said)
        except WoprError:
            raise self._forfeit(
                f"wrote {quoted(said)}, which is not a JSON object. "
                "Standard output is for answers; chatter belongs on standard error"
            ) from None
        if "error" in answer and "move" not in answer:
            raise self._forfeit(f"failed: {str(answer['error'])[:300]}")
        return answer

    def _read_move(self, answer: dict[str, Any]) -> Move:
        try:
            return protocol.read_answer(answer)
        except WoprError as error:
            raise self._forfeit(f"did not answer with a move. {error}") from None

    def _forfeit(self, reason: str) -> ForfeitError:
        child, self._child = self._child, None
        if child is not None:
            child.close()
        said = printable(f"{self._name} {reason}".rstrip(".")) + "." * (not reason.endswith("?"))
        return ForfeitError(said, "" if child is None else child.last_words(), self)


class EngineBot(OutsideBot):
    """`run:COMMAND`: the referee's end of the engine protocol."""

    _if_silent = ". Does it end each answer with a new line, and flush it?"

    def _start(self) -> None:
        line = self._name.partition(":")[2].strip()
        try:
            command = line if sys.platform == "win32" else shlex.split(line)
            if not command:
                raise ValueError("no command follows, as in 'run:java MyBot'")
            self._child = Child(command, self._folder, self._echo)
        except (OSError, ValueError) as error:
            why = error.strerror if isinstance(error, OSError) else error
            raise self._forfeit(f"could not be started: {why}") from None

    def _announce(self, seed: int) -> None:
        self._tell({"type": "game", "seed": seed})

    def _choose(self, view: View) -> Move:
        return self._read_move(self._ask(_line(protocol.move_request(view)), self._seconds))

    def hand_over(self, view: View, result: Result) -> None:
        self._tell(protocol.result_notice(view, result))

    def _tell(self, notice: dict[str, Any]) -> None:
        self._running().tell(_line(notice), self._seconds)


class ClassBot(OutsideBot):
    """`mybot.py:MyBot`, run by `host`. Calls go out as pickles; answers come back as JSON."""

    def _start(self) -> None:
        command = [sys.executable, "-P", "-u", "-m", "wopr.lab.bot_process"]
        steady = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8"}
        self._child = Child(command, self._folder, self._echo, steady)
        loaded = self._ask(_pickled("load", self._name), max(self._seconds, SECONDS_TO_LOAD))
        self._hears_results = bool(loaded.get("hand_over"))

    def _seconds_to_close(self) -> float:
        return SECONDS_TO_LOAD

    def _announce(self, seed: int) -> None:
        self._ask(_pickled("new_game", seed), self._seconds)

    def _choose(self, view: View) -> Move:
        return self._read_move(self._ask(_pickled("move", view), self._seconds))

    def hand_over(self, view: View, result: Result) -> None:
        if self._hears_results:
            self._ask(_pickled("hand_over", view, result), self._seconds)


def _line(message: dict[str, Any]) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode()


def _pickled(*call: object) -> bytes:
    return b2a_base64(pickle.dumps(call), newline=False)
