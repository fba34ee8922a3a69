"""What `lab` and `coach` add to the table. Each is imported only when it is first used."""

from wopr.bots.bot import Bot
from wopr.table.plugins import Plugins


def _load_bot(spec: str) -> Bot:
    from wopr.lab.seating import load_bot

    return load_bot(spec)


def plugins() -> Plugins:
    return Plugins(load_bot=_load_bot)
