"""Reviews into the notebook: a game's figures for `stats`, and its mistakes for the drills."""

from __future__ import annotations

from datetime import date

from wopr.coach.review import Review, is_choice
from wopr.core.errors import WoprError
from wopr.engine.search import ENGINE
from wopr.record.record import Record
from wopr.store.store import Store

DRILLS_A_GAME = 5


def save_review(store: Store, profile: str, review: Review) -> None:
    """A review of a game in `profile`'s list is kept for the player whose play it judges."""
    game = store.summary(review.record.id, profile)
    owner = game and store.seat_profiles(game.full_id)[review.player]
    if not game or not owner:
        return
    if review.is_whole and len(review.hands) == game.hands:
        store.notebook.save_review(game.full_id, review.summary, review.player)
    for decision in [each for each in review.errors if each.makes_drill][:DRILLS_A_GAME]:
        store.notebook.add_drill(owner, decision.moment.drill(date.today()))


def unreviewed(
    store: Store, profile: str, latest: int | None = None, engine: str | None = ENGINE
) -> list[tuple[Record, int]]:
    """Games, and the profile's player, with decisions that this engine has not seen. Oldest first.

    With `engine` None, any engine's review will do.
    """
    reviews = store.notebook.reviews(profile, engine)
    seen = {game.full_id: review.decisions for game, review in reviews}
    found = []
    for game in reversed(store.games(profile, latest)):
        if game.seat is None or not game.hands:
            continue
        record = _finished_hands(store, profile, game.full_id)
        if record and seen.get(game.full_id) != _decisions_in(record, game.seat):
            found.append((record, game.seat))
    return found


def _decisions_in(record: Record, player: int) -> int:
    game = record.new_game()
    return sum(game.turn == player and is_choice(game.view()) for _ in record.steps(game))


def _finished_hands(store: Store, profile: str, game: str) -> Record | None:
    """Nobody asked for this game by name, so nothing is said of a hand in play, or of damage."""
    try:
        return store.find(profile, game, files=False, quiet=True)
    except WoprError:
        return None
