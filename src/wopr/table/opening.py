"""Sitting down: at a new game, or at one that was left."""

from __future__ import annotations

from collections.abc import Sequence

from wopr.bots.bot import Bot
from wopr.bots.builtin import BUILT_IN
from wopr.core.errors import WoprError
from wopr.store.record import Player, Record
from wopr.table.session import Session
from wopr.table.table import Table
from wopr.table.watch import Watch


def new_table(session: Session, record: Record) -> Table:
    """`record`'s bots come from the user's own command line, or are built in."""
    record.new_game()  # refuses rules that these seats cannot play, before any bot is started
    table = _table(session, record, session.profile, record.players)
    if waiting := session.store.waiting(session.profile):
        table.say(f"ANOTHER GAME IS WAITING: wopr resume {waiting[0].id}")
    return table


def resumed_table(session: Session, game: str | None, named: Sequence[Player] = ()) -> Table:
    """`named` is the seats as the user gives them again, which a bot from outside needs."""
    profile, record = session.store.resume(session.profile, game)
    outside = [seat.bot for seat in record.players if seat.bot and seat.bot not in BUILT_IN]
    if outside and not named:
        raise WoprError(
            "A bot from outside wopr must be named again, since a saved game never starts one. "
            f"Add --players as you first gave it. This game had: {', '.join(outside)}"
        )
    kinds = [[seat.bot is None for seat in seats] for seats in (named, record.players)]
    if named and kinds[0] != kinds[1]:
        seats = ",".join(seat.name if seat.bot is None else "bot:..." for seat in record.players)
        raise WoprError(f"--players must have this game's seats in order: {seats}")
    pairs = zip(named, record.players, strict=False)
    loaded = [given if seat.bot in outside else Player("") for given, seat in pairs]
    return _table(session, record, profile, loaded)


def _table(session: Session, record: Record, profile: str, named: Sequence[Player]) -> Table:
    bots: dict[int, Bot] = {}
    try:
        for player, seat in enumerate(named):
            if seat.bot is not None and seat.bot not in BUILT_IN:
                bots[player] = session.plugins.load_bot(seat.bot)
    except WoprError:
        for bot in bots.values():
            bot.close()
        raise
    kind = Table if any(seat.bot is None for seat in record.players) else Watch
    return kind(session, record, bots=bots, profile=profile)
