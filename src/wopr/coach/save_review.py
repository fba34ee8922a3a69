"""Reviews into the notebook: a game's figures for `stats`, and its mistakes for the drills."""

from __future__ import annotations

from datetime import date
from itertools import islice
from typing import Any

from wopr.coach.advice import advise
from wopr.coach.report import summary_fields
from wopr.coach.review import Decision, Progress, Review, decisions_in, review_game
from wopr.core.errors import WoprError
from wopr.record.record import Record
from wopr.store.store import Store

DRILLS_A_GAME = 5


def keep(store: Store, profile: str, review: Review) -> None:
    """Only the profile's own play, in a game that is stored under it, is kept."""
    game = store.summary(review.record.id, profile)
    if game is None or game.seat != review.player:
        return
    if review.is_whole and len(review.hands) == game.hands:
        store.notebook.save_review(game.full_id, review.summary, review.player)
    for decision in islice(filter(_stands_alone, review.errors), DRILLS_A_GAME):
        store.notebook.add_drill(profile, decision.position.drill(date.today()))


def _stands_alone(decision: Decision) -> bool:
    """A drill shows none of the game's earlier hands, so the lesson must hold without them."""
    if not decision.played.is_costly:
        return False
    alone, taught = advise(decision.advice.view), decision.advice.best.move
    return alone.option(decision.played.move).is_error and not alone.option(taught).is_error


def unreviewed(store: Store, profile: str, latest: int | None = None) -> list[tuple[Record, int]]:
    """Games, and the profile's player, with decisions that no review has seen. Oldest first."""
    seen = {game.full_id: review.decisions for game, review in store.notebook.reviews(profile)}
    found = []
    for game in reversed(store.games(profile, latest)):
        if game.seat is None or not game.hands:
            continue
        record = _finished_hands(store, profile, game.full_id)
        if record and seen.get(game.full_id) != decisions_in(record, game.seat):
            found.append((record, game.seat))
    return found


def _finished_hands(store: Store, profile: str, game: str) -> Record | None:
    """Nobody asked for this game by name, so nothing is said of a hand in play, or of damage."""
    try:
        return store.find(profile, game, files=False, quiet=True)
    except WoprError:
        return None


def catch_up(
    store: Store, profile: str, progress: Progress, latest: int | None = None
) -> list[dict[str, Any]]:
    """Review those games, and return each one's summary."""
    games, summaries = unreviewed(store, profile, latest), []
    for at, (record, player) in enumerate(games):

        def within(share: float, done: int = at) -> None:
            progress((done + share) / len(games))

        review = review_game(record, player, within)
        keep(store, profile, review)
        summaries.append(summary_fields(review))
    return summaries
