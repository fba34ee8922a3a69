"""The process in which somebody's Python class plays. `outside.ClassBot` is the other end."""

from __future__ import annotations

import importlib
import importlib.machinery
import importlib.util
import json
import os
import pickle
import random
import sys
import traceback
from binascii import a2b_base64
from pathlib import Path
from types import ModuleType
from typing import Any

from wopr.bots.bot import Bot
from wopr.core.errors import WoprError, did_you_mean, quoted
from wopr.core.moves import Move
from wopr.core.result import Result
from wopr.core.view import View


class SeatingError(WoprError):
    """A fault that we found, as opposed to one that the bot's own code raised."""


class Host:
    """Each method is a call from the other end, and returns the answer."""

    bot: Any = None

    def load(self, spec: str) -> dict[str, Any]:
        source, _, name = (part.strip() for part in spec.rpartition(":"))
        module = _from_file(source) if source.lower().endswith(".py") else _from_path(source)
        if not callable(getattr(module, name, None)):
            bots = [key for key, value in vars(module).items() if _is_bot_class(value)]
            way_out = did_you_mean(name, bots) if bots else "Write one with a move method."
            raise SeatingError(f"{source} has no class {quoted(name)}. {way_out}")
        self.bot = getattr(module, name)()
        if not callable(getattr(self.bot, "move", None)):
            raise SeatingError(f"{name} needs a move(self, view) method.")
        own = getattr(type(self.bot), "hand_over", Bot.hand_over) is not Bot.hand_over
        return {"hand_over": own}

    def new_game(self, seed: int) -> dict[str, Any]:
        random.seed(seed)
        if "numpy" in sys.modules:
            sys.modules["numpy"].random.seed(seed % 2**32)
        if hasattr(self.bot, "new_game"):
            self.bot.new_game(seed)
        return {}

    def move(self, view: View) -> dict[str, Any]:
        move = self.bot.move(view)
        if not isinstance(move, Move | str):
            raise SeatingError(f"move returned {quoted(move)}, and not one of view.legal_moves.")
        return {"move": str(move)}

    def hand_over(self, view: View, result: Result) -> dict[str, Any]:
        self.bot.hand_over(view, result)
        return {}


def _is_bot_class(value: object) -> bool:
    return isinstance(value, type) and value is not Bot and hasattr(value, "move")


def _from_file(source: str) -> ModuleType:
    path = Path(source).expanduser().resolve()
    if not path.is_file():
        raise SeatingError(f"There is no file {source}. Check the path.")
    sys.path.insert(0, str(path.parent))  # as `python mybot.py` would
    name = f"{path.stem}_bot" if path.stem in sys.modules else path.stem
    loader = importlib.machinery.SourceFileLoader(name, str(path))
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        loader.exec_module(module)
    except ImportError as error:
        if "relative import" not in str(error):
            raise
        raise SeatingError(
            f"{source} is part of a package. Name its module: {path.parent.name}.{path.stem}"
        ) from None
    return module


def _from_path(source: str) -> ModuleType:
    sys.path.insert(0, os.getcwd())
    try:
        return importlib.import_module(source)
    except ModuleNotFoundError as error:
        if not f"{source}.".startswith(f"{error.name}."):
            raise
        raise SeatingError(
            f"There is no module {quoted(source)}. Install it, or name a file: mybot.py:MyBot."
        ) from None


def _explain(error: Exception) -> str:
    """The bot's own frames become its last words; the error itself is the reason."""
    if isinstance(error, SeatingError):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    for frame in [frame for frame in frames if frame.line and _is_own(frame.filename)][-4:]:
        print(f"{frame.filename}, line {frame.lineno}: {frame.line}", file=sys.stderr)
    return f"{type(error).__name__}: {error}"


def _is_own(filename: str) -> bool:
    """Neither wopr's nor Python's. Compiled modules give no full path."""
    path = Path(filename)
    if not path.is_absolute() or path.is_relative_to(Path(__file__).parents[1]):
        return False
    return "site-packages" in path.parts or not path.is_relative_to(Path(os.__file__).parent)


def main() -> None:
    # The pipes move out of the way, so that the bot may print, and finds its input empty.
    calls, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    host = Host()
    for line in calls:
        method, *arguments = pickle.loads(a2b_base64(line))
        try:
            answer = getattr(host, method)(*arguments)
        except Exception as error:
            answer = {"error": _explain(error)[:1000]}
        answers.write(json.dumps(answer).encode() + b"\n")
        answers.flush()
    if hasattr(host.bot, "close"):
        try:
            host.bot.close()
        except Exception as error:
            sys.exit(_explain(error))


if __name__ == "__main__":
    main()
