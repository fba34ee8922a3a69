"""What the cards gave. This alone looks at hidden cards, and no advice or cost depends on it."""

from __future__ import annotations

from dataclasses import dataclass
from math import prod
from statistics import fmean

from wopr.core.deal import Deal
from wopr.core.deck import Deck
from wopr.core.game import Game
from wopr.core.sheet import Column
from wopr.engine.analysis import draw_values, game_chance, standing


@dataclass(frozen=True)
class Swing:
    """A gain or a loss, in points and in the chance of winning the game."""

    points: float = 0.0
    chance: float = 0.0

    def __add__(self, other: Swing) -> Swing:
        return Swing(self.points + other.points, self.chance + other.chance)

    def __neg__(self) -> Swing:
        return Swing(-self.points, -self.chance)


def of_deal(deal: Deal, deck: Deck, seat: int) -> Swing:
    """How much better a seat's ten cards are than the other ten would have been.

    The deal with the hands swapped was as likely, and has the opposite luck, so luck averages 0.
    """
    cards = list(deck)
    swapped = Deck([*cards[10:20], *cards[:10], *cards[20:]])
    twin = Deal(swapped, deal.rules, deal.dealer, deal.scores)
    gap = _lead(deal, seat) + -_lead(twin, seat)
    return Swing(gap.points / 2, gap.chance / 2)


def _lead(deal: Deal, seat: int) -> Swing:
    ours, theirs = standing(deal.view(seat)), standing(deal.view(1 - seat))
    return Swing(ours.points - theirs.points, ours.chance - theirs.chance)


def of_draw(deal: Deal) -> Swing:
    """For the mover: the card on top of the stock, against the average card in the stock."""
    values = draw_values(deal.view())
    stock = [values[card] for card in deal.stock]
    return Swing(
        stock[0].points - fmean(value.points for value in stock),
        stock[0].chance - fmean(value.chance for value in stock),
    )


def between_hands(game: Game, player: int) -> float:
    """A player's chance of the game. Hollywood's is the average of its columns."""
    if game.winner is not None:
        return float(game.winner == player)
    return fmean(_in_column(game, column, player) for column in game.sheet.columns)


def _in_column(game: Game, column: Column, player: int) -> float:
    if column.winner is not None:
        return float(column.winner == player)
    rules, points = game.rules.replace(hollywood=False), column.points
    over = max(0, max(points) - rules.target + 1)  # two of three may be level past the target
    scores = [max(0, score - over) for score in points]
    # With three players, each must outrun both of the others.
    odds = [
        prod(game_chance(rules, mine, theirs) for other, theirs in enumerate(scores) if other != at)
        for at, mine in enumerate(scores)
    ]
    return odds[player] / sum(odds)
