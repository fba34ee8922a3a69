"""The `rookie` level."""

from __future__ import annotations

from wopr.bots.bot import Bot
from wopr.bots.classic import Classic
from wopr.core.cards import Card, Hand
from wopr.core.moves import Move
from wopr.core.spread import arrange
from wopr.core.view import View

PAIR = 12  # the deadwood that a beginner will carry for the sake of a card that might meld


class Rookie(Bot):
    """Chases melds however high the cards, never looks back at the pile, and knocks at once."""

    def move(self, view: View) -> Move:
        plain = Classic().move(view)
        unmatched = arrange(view.hand).unmatched
        if plain.kind == "discard":
            choices = [move for move in view.legal_moves if move.card and move.card in unmatched]
            return max(choices, key=lambda move: _spare(move.card, unmatched), default=plain)
        if plain.kind in ("stock", "pass") and Move("take") in view.legal_moves and view.top:
            idle = [card for card in unmatched if not _partners(card, unmatched)]
            if _partners(view.top, unmatched) and len(idle) > 1:
                return Move("take")
        return plain


def _partners(card: Card, cards: Hand) -> int:
    """How many of `cards` pair with this one, or stand next to it in its suit."""
    return sum(
        other.rank == card.rank or (other.suit == card.suit and abs(other.rank - card.rank) == 1)
        for other in cards - card
    )


def _spare(card: Card | None, unmatched: Hand) -> int:
    return card.value - PAIR * _partners(card, unmatched) if card else 0
