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
    "random": ("wopr.bots.random_bot", "RandomBot"),
}
LEVELS = ("rookie", "classic", "expert", "master")


def built_in_bot(name: str, *, weights: str | PathLike[str] | None = None) -> Bot:
    """A new bot: `rookie`, `classic`, `expert`, `master` or `random`.

    `expert` and `master` can play with `weights`, a file from `wopr train`.
    """
    found = BUILT_IN.get(str(name).strip().lower())
    if found is None:
        raise WoprError(f"There is no bot {quoted(name)}. {did_you_mean(str(name), BUILT_IN)}")
    if weights is not None and found[0] != "wopr.bots.master":
        raise WoprError(f"Only expert and master take weights, and not {quoted(name)}.")
    make = getattr(import_module(found[0]), found[1])
    bot: Bot = make() if weights is None else make(weights)
    return bot
