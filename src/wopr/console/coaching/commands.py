"""The coach's commands at the table and at WOPR's prompt. The engine loads when one is used."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from wopr.console.asking import Asking
from wopr.console.scene import Command, Progress, Scene, Work
from wopr.console.table import Table
from wopr.console.typed import words_of
from wopr.core.errors import WoprError, did_you_mean, quoted
from wopr.record.counts import viewer_for
from wopr.record.record import Record

if TYPE_CHECKING:
    from wopr.coach.advice import Advice


def table_commands(table: Table) -> list[Command]:
    review = Command(
        ("REVIEW",),
        "what the last hand's moves cost, or the GAME's",
        partial(_review, table),
        "[GAME]",
    )
    if not table.people:
        return [review]
    return [
        Command(("HINT", "HINTS"), "the best moves, and why", lambda _: _hint(table)),
        Command(("CARDS", "MAP"), "where each card is, or may be; a hint", lambda _: _cards(table)),
        review,
    ]


def lobby_commands(lobby: Scene) -> list[Command]:
    def review(game: str) -> None:
        from wopr.console.coaching.review import start_review

        profile = lobby.session.profile
        record = lobby.session.store.find(profile, game or None, files=False)
        start_review(lobby, profile, record, reviewed_player(record, profile))

    return [Command(("REVIEW",), "what your last game's moves cost", review, "[ID]")]


def reviewed_player(record: Record, profile: str, name: str | None = None) -> int:
    """The player of that name, or else the profile's, the first person, or the first seat."""
    names = [player.name for player in record.players]
    if name is None:
        return viewer_for(profile, record.players)
    for at, each in enumerate(names):
        if words_of(each).casefold() == words_of(name).casefold():
            return at
    raise WoprError(f"Nobody in this game is called {quoted(name)}. {did_you_mean(name, names)}")


def _hint(table: Table) -> None:
    def tell(advice: Advice) -> None:
        from wopr.coach.hints import hint_lines

        for line in hint_lines(advice, table.opponent):
            table.say(line)

    _consult(table, tell)


def _cards(table: Table) -> None:
    def tell(advice: Advice) -> None:
        from wopr.console.coaching.card_map import map_lines

        table.show("CARDS", map_lines(advice.view, advice.belief, table.opponent))

    _consult(table, tell)


def _consult(table: Table, tell: Callable[[Advice], None]) -> None:
    if table.asking not in (Asking.MOVE, Asking.ADVICE):
        after = " REVIEW looks back at the last." * (table.game.hands > table.match.in_play)
        raise WoprError(f"That is for your turn, with a hand in play.{after}")
    view, earlier = table.own_view(), table.match.earlier(table.viewer)

    def think(_: Progress) -> Advice:
        from wopr.coach.advice import advise

        return advise(view, earlier)

    def done(advice: Advice) -> None:
        first = not table.match.record.assisted
        table.match.assist("hint")
        tell(advice)
        if first:
            table.say("THIS IS NOW AN ASSISTED GAME.")

    table.session.think(Work("THINKING", think, done))


def _review(table: Table, rest: str) -> None:
    """REVIEW [GAME|HAND] [NAME]. A hand in play is never looked at."""
    from wopr.console.coaching.review import start_review

    record = table.match.record
    finished = len(record.hands) - table.match.in_play
    if not finished:
        raise WoprError("No hand has finished yet. REVIEW comes after one.")
    scope, _, name = words_of(rest).partition(" ")
    if scope not in ("GAME", "HAND"):
        scope, name = "GAME" if table.game.is_over else "HAND", words_of(rest)
    player = reviewed_player(record, table.profile, name) if name else table.viewer
    hands = [replace(hand, moves=hand.moves[:]) for hand in record.hands[:finished]]
    record = replace(record, hands=hands, sitting=None)
    start_review(table, table.profile, record, player, 1 if scope == "GAME" else finished)
