"""The coach's commands at the table and at WOPR's prompt. The engine loads when one is used."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from wopr.console.dialogue import ALL_CARDS, Command, Progress, Work
from wopr.console.game.shown import ShownGame
from wopr.console.scene import Scene
from wopr.console.typed import words_of
from wopr.core.errors import WoprError, did_you_mean, quoted
from wopr.protocol.actions import Assist
from wopr.record.counts import viewer_for
from wopr.record.record import Record

if TYPE_CHECKING:
    from wopr.coach.advice import Advice


def game_commands(game: ShownGame) -> list[Command]:
    return [
        Command(("HINT", "HINTS"), "the best moves, and why", lambda _: _hint(game)),
        Command(("CARDS", "MAP"), "where each card is, or may be; a hint", lambda _: _cards(game)),
        review_command(game),
    ]


def review_command(game: ShownGame) -> Command:
    words = "what the last hand's moves cost, or the GAME's"
    return Command(("REVIEW",), words, partial(_review, game), "[GAME]")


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


def _hint(game: ShownGame) -> None:
    def tell(advice: Advice) -> None:
        from wopr.coach.hints import hint_lines

        for line in hint_lines(advice, game.opponent):
            game.scene.say(line, cards=ALL_CARDS)

    _consult(game, tell)


def _cards(game: ShownGame) -> None:
    def tell(advice: Advice) -> None:
        from wopr.console.coaching.card_map import map_lines

        game.scene.show("CARDS", map_lines(advice.view, advice.belief, game.opponent))

    _consult(game, tell)


def _consult(game: ShownGame, tell: Callable[[Advice], None]) -> None:
    snapshot, player = game.snapshot, game.keyboard.viewer
    if not snapshot.coach:
        raise WoprError("This table was opened without the coach.")
    if player is None or not game.is_choosing:
        after = " REVIEW looks back at the last." * bool(snapshot.sheet.entries)
        raise WoprError(f"That is for your turn, with a hand in play.{after}")
    view, earlier = game.view(), game.client.earlier(player)

    def think(_: Progress) -> Advice:
        from wopr.coach.advice import advise

        return advise(view, earlier)

    def done(advice: Advice) -> None:
        if game.snapshot.ply != snapshot.ply:
            raise WoprError("The game has moved on meanwhile.")
        game.act(player, Assist())
        tell(advice)
        if not snapshot.assisted:
            game.scene.say("THIS IS NOW AN ASSISTED GAME.")

    game.session.think(Work("THINKING", think, done))


def _review(game: ShownGame, rest: str) -> None:
    """REVIEW [GAME|HAND] [NAME]. A hand in play is never looked at."""
    from wopr.console.coaching.review import start_review

    record, profile = game.client.finished(), game.session.profile
    if record is None:
        raise WoprError("No hand has finished yet. REVIEW comes after one.")
    scope, _, name = words_of(rest).partition(" ")
    if scope not in ("GAME", "HAND"):
        scope, name = "GAME" if game.snapshot.stage == "over" else "HAND", words_of(rest)
    player = reviewed_player(record, profile, name) if name else game.keyboard.viewer or 0
    start_review(game.scene, profile, record, player, 1 if scope == "GAME" else len(record.hands))
