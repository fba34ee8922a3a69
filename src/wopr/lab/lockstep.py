"""Many games at once, so that one trip to a bot's process brings back a move for each."""

from __future__ import annotations

from wopr.core import view as views
from wopr.core.deal import Deal
from wopr.core.game import Game
from wopr.lab.scorer import Timed

MOST_A_TRIP = 32  # so that the answers fit in any system's pipe


def can_play_together(bots: list[Timed]) -> bool:
    """Neither bot remembers anything, and one at least has a process of its own."""
    far = 0
    for bot in bots:
        if getattr(bot.inner, "plays_many", False):
            far += 1
        elif not bot.inner._has_reflex():
            return False
    return far > 0


def play_together(games: list[Game], bots: list[Timed]) -> list[list[Deal]]:
    """Play the games out, with `bots` by seat, and return each one's hands."""
    hands = [[game.next_hand()] for game in games]
    playing, seat = [*range(len(games))], 0
    while playing:
        unfinished, waiting = [], []
        for at in playing:
            deal = _deal_in_play(games[at], hands[at])
            if deal is not None:
                unfinished.append(at)
                if deal._turn == seat:
                    waiting.append(deal)
        for at in range(0, len(waiting), MOST_A_TRIP):
            _move(bots[seat], seat, waiting[at : at + MOST_A_TRIP])
        playing, seat = unfinished, 1 - seat
    return hands


def _deal_in_play(game: Game, hands: list[Deal]) -> Deal | None:
    deal = hands[-1]
    if deal.result is not None:
        game._score_hand()
        if game._is_over():
            return None
        deal = game.next_hand()
        hands.append(deal)
    return deal


def _move(bot: Timed, seat: int, deals: list[Deal]) -> None:
    seen = [views.view_of(deal, seat) for deal in deals]
    inner = bot.inner
    moves = [inner.move(view) for view in seen] if inner._has_reflex() else bot.moves_at(seen)
    for at, deal in enumerate(deals):
        deal.play(moves[at])
