"""Sitting down: at a new game, or at one that was left."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from wopr.bots.bot import Bot
from wopr.bots.builtin import BUILT_IN
from wopr.console.session import Session
from wopr.console.table import Table
from wopr.console.watch import Watch
from wopr.core.errors import WoprError
from wopr.record.record import Player, Record


def new_table(session: Session, record: Record) -> Table:
    """`record`'s bots come from the user's own command line, or are built in."""
    record.new_game()  # refuses rules that these seats cannot play, before any bot is started
    table = _table(session, record, session.profile, record.players)
    if waiting := session.store.waiting(session.profile):
        table.say(f"ANOTHER GAME IS WAITING: TYPE RESUME, OR LATER wopr resume {waiting[0].id}")
    return table


def resumed_table(session: Session, game: str | None, named: Sequence[Player] = ()) -> Table:
    """`named` is the seats as the user gives them again, which a bot from outside needs."""
    profile, record = session.store.resume(session.profile, game, partial(_check_seats, named))
    if profile != session.profile:
        session.log_on(session.store.profile(profile))
    return _table(session, record, profile, named)


def _is_outside(seat: Player) -> bool:
    return seat.bot is not None and seat.bot not in BUILT_IN


def _written(seat: Player) -> str:
    """As in `--players`. A bot from outside may have moved, so any such will do for it."""
    if seat.bot is None:
        return seat.name
    return "bot:..." if _is_outside(seat) else f"bot:{seat.bot}"


def _check_seats(named: Sequence[Player], record: Record) -> None:
    seats = ",".join(map(_written, record.players))
    if not named and any(map(_is_outside, record.players)):
        raise WoprError(
            "A bot from outside wopr must be named again, since a saved game never starts one: "
            f"wopr resume --players {seats}"
        )
    if named and ",".join(map(_written, named)).casefold() != seats.casefold():
        raise WoprError(f"--players must have this game's seats in order: {seats}")


def _table(session: Session, record: Record, profile: str, named: Sequence[Player]) -> Table:
    """Of `named`, the bots in the record's outside seats are started."""
    bots: dict[int, Bot] = {}
    try:
        for player, seat in enumerate(named):
            if seat.bot is not None and _is_outside(record.players[player]):
                bots[player] = session.plugins.load_bot(seat.bot)
    except WoprError:
        for bot in bots.values():
            bot.close()
        raise
    kind = Table if any(seat.bot is None for seat in record.players) else Watch
    return kind(session, record, bots=bots, profile=profile)
