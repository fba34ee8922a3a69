"""Bots by name. A name can run code, so it must come from the user's own command line."""

from pathlib import Path

from wopr.bots.bot import Bot
from wopr.bots.builtin import built_in_bot
from wopr.core.errors import WoprError, quoted

SECONDS_A_MOVE = 10.0


def load_bot(
    spec: str, *, seconds: float = SECONDS_A_MOVE, folder: str | None = None, echo: bool = False
) -> Bot:
    """`classic`, `mybot.py:MyBot`, `package.module:MyBot`, `run:COMMAND` or `master:WEIGHTS.npz`.

    An outside bot has `seconds` a move and starts in `folder`; `echo` passes on what it prints.
    Whatever it does wrong, from loading on, raises `ForfeitError`. Call `close` when it is done.
    """
    spec = spec.strip()
    kind, colon, rest = spec.partition(":")
    if kind.lower() == "master" and rest.lower().endswith(".npz"):
        weights = Path(folder or "") / Path(rest.strip()).expanduser()
        return built_in_bot("master", weights=weights)
    if not colon and spec.lower().endswith(".npz"):
        raise WoprError(f"Name the bot that plays with those weights too: master:{spec}")
    if kind.lower() != "run" and spec.lower().endswith(".py"):
        raise WoprError(f"Name the class in {quoted(spec)} too, as in mybot.py:MyBot.")
    if not colon:
        return built_in_bot(spec)

    from wopr.lab.outside import ClassBot, EngineBot

    if kind.lower() == "run":
        return EngineBot(spec, seconds, folder, echo)
    if not kind or not spec.rpartition(":")[2].strip().isidentifier():
        raise WoprError(
            f"{quoted(spec)} names no bot. Write classic, mybot.py:MyBot, package.module:MyBot, "
            "'run:java MyBot' or master:weights.npz."
        )
    return ClassBot(spec, seconds, folder, echo)
