"""Sitting down at this keyboard: at a new game, or at one that was left."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from wopr.bots.bot import Bot
from wopr.client.local import LocalClient
from wopr.console.dialogue import Command
from wopr.console.game.playing import Playing
from wopr.console.game.shown import ShownGame
from wopr.console.game.watching import Watching
from wopr.console.scene import Scene
from wopr.console.seats import check_seats, outside_bots
from wopr.console.session import Session
from wopr.core.errors import WoprError
from wopr.record.record import Player, Record
from wopr.store.database import StoreError


def is_newcomer(session: Session) -> bool:
    try:
        return not session.store.games(session.profile, 1)
    except StoreError:
        return False


def new_game(session: Session, record: Record) -> Scene:
    """`record`'s bots come from the user's own command line, or are built in."""
    waiting = session.store.waiting(session.profile)
    is_first = session.full_screen and session.is_over and not waiting and is_newcomer(session)
    scene = game_scene(session, record, outside_bots(record.players))
    if is_first and isinstance(scene, Playing) and not record.assisted:
        scene.say("NEW TO GIN RUMMY? LEAVE, AND RUN wopr tutorial. HELP LISTS THE MOVES.")
    if waiting:
        scene.say(f"ANOTHER GAME IS WAITING: TYPE RESUME, OR LATER wopr resume {waiting[0].id}")
    return scene


def resumed_game(session: Session, game: str | None, named: Sequence[Player] = ()) -> Scene:
    """`named` is the seats as the user gives them again, which a bot from outside needs."""

    def check(record: Record) -> None:
        check_seats(named, record.players)

    profile, record = session.store.resume(session.profile, game, check)
    if profile != session.profile:
        session.log_on(session.store.profile(profile))
    return game_scene(session, record, outside_bots(named))


def game_scene(session: Session, record: Record, bots: dict[int, Bot]) -> Scene:
    client = LocalClient(record, partial(session.store.save, session.profile), bots)
    kind = Playing if client.people else Watching
    return kind(session, client, more=_other_games, by_suit=client.room.sitting.by_suit)


def _other_games(game: ShownGame) -> list[Command]:
    session = game.session

    def resume(named: str) -> None:
        session.store.settle()
        others = (waiting.full_id for waiting in session.store.waiting(session.profile))
        chosen = named or next((one for one in others if one != game.snapshot.game), None)
        if chosen is None:
            raise WoprError("No other game is waiting.")
        session.replace(game.scene, resumed_game(session, chosen))

    return [Command(("RESUME",), "change to a game that you left", resume, "[ID]")]
