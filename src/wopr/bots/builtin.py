"""The bots that come with the package, by name."""

from importlib import import_module

from wopr.bots.bot import Bot
from wopr.core.errors import WoprError, did_you_mean, quoted

# Imported only when asked for, so that a game against `classic` never loads the master.
BUILT_IN = {
    "rookie": ("wopr.bots.rookie", "Rookie"),
    "classic": ("wopr.bots.classic", "Classic"),
    "expert": ("wopr.bots.master", "Expert"),
    "master": ("wopr.bots.master", "Master"),
    "random": ("wopr.bots.chancer", "Chancer"),
}
LEVELS = tuple(name for name in ("rookie", "classic", "expert", "master") if name in BUILT_IN)


def built_in_bot(name: str) -> Bot:
    """A new bot: `rookie`, `classic`, `expert`, `master` or `random`."""
    found = BUILT_IN.get(str(name).strip().lower())
    if found is None:
        raise WoprError(f"There is no bot {quoted(name)}. {did_you_mean(str(name), BUILT_IN)}")
    bot: Bot = getattr(import_module(found[0]), found[1])()
    return bot
