"""The bots that come with the package, by name."""

from importlib import import_module
from os import PathLike

from wopr.bots.bot import Bot
from wopr.core.errors import WoprError, did_you_mean, quoted

# Imported only when asked for, so that a game against `classic` never loads the master.
BUILT_IN = {
    "rookie": ("wopr.bots.rookie", "Rookie"),
    "classic": ("wopr.bots.classic", "Classic"),
    "expert": ("wopr.bots.master", "Expert"),
    "master": ("wopr.bots.master", "Master"),
    "joshua": ("wopr.bots.joshua", "Joshua"),
    "random": ("wopr.bots.random_bot", "RandomBot"),
}
LEVELS = ("rookie", "classic", "expert", "master", "joshua")


def built_in_bot(
    name: str, *, weights: str | PathLike[str] | None = None, limit: int | None = None
) -> Bot:
    """A new bot: `rookie`, `classic`, `expert`, `master`, `joshua` or `random`.

    `expert`, `master` and `joshua` can play with `weights`, a file from `wopr train`. `limit` is
    the most playouts that `joshua` spends on a move.
    """
    level = str(name).strip().lower()
    if level not in BUILT_IN:
        raise WoprError(f"There is no bot {quoted(name)}. {did_you_mean(str(name), BUILT_IN)}")
    if weights is not None and level not in ("expert", "master", "joshua"):
        raise WoprError(f"Only expert, master and joshua take weights, and not {quoted(name)}.")
    if limit is not None and level != "joshua":
        raise WoprError(f"Only joshua takes a limit, and not {quoted(name)}.")
    given = {"weights": weights, "limit": limit}
    make = getattr(import_module(BUILT_IN[level][0]), BUILT_IN[level][1])
    bot: Bot = make(**{key: value for key, value in given.items() if value is not None})
    return bot
