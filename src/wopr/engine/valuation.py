"""Cheap values of a position, for luck and for graphs."""

from __future__ import annotations

from wopr.core.cards import CARDS, Card
from wopr.core.deal import Deal
from wopr.core.errors import PositionError
from wopr.core.result import Result
from wopr.core.view import View
from wopr.engine.glance import GLANCE, ranked_moves, value_of
from wopr.engine.layout import DEAD_ENDING
from wopr.engine.outlook import outlook_of
from wopr.engine.playouts import Line, ending_of
from wopr.engine.prices import prices
from wopr.engine.sampler import Sampler
from wopr.engine.search import playouts_in
from wopr.engine.search_weights import shipped_search_weights
from wopr.engine.trials import Trials
from wopr.engine.values import Earlier, Limit, Value

__all__ = ["Value", "chance_after", "draw_values", "game_chance", "open_value", "standing"]


def standing(view: View, earlier: Earlier = ()) -> Value:
    """How this seat stands at a glance, whoever is to move."""
    outlook = outlook_of(view, earlier)
    if view.turn == view.seat:
        return Value(*ranked_moves(outlook, 0, GLANCE)[0][1:4])
    return value_of(outlook.after_own_turn(), outlook.stakes)


def draw_values(view: View, earlier: Earlier = ()) -> dict[Card, Value]:
    """For a seat about to draw: its value, at a glance, if each unseen card comes off the stock."""
    if not any(move.kind == "stock" for move in view.legal_moves):
        raise PositionError("This seat cannot draw from the stock now.")
    outlook = outlook_of(view, earlier)
    cards, _, outcomes = outlook.after_draws()
    return {CARDS[card]: value_of(outcomes[at], outlook.stakes) for at, card in enumerate(cards)}


def game_chance(view: View) -> float:
    """The chance of the match before this hand was dealt."""
    return float(prices(view, shipped_search_weights().master).chance[DEAD_ENDING])


def chance_after(view: View, result: Result) -> float:
    """The chance of the match once this hand has ended so."""
    chances = prices(view, shipped_search_weights().master).chance
    return float(chances[ending_of(result, view.seat)])


def open_value(deal: Deal, seat: int, playouts: int = 400, seed: int = 0) -> Value:
    """How a seat stands given both hands, for games that are over. Each still plays blind."""
    view = deal.view(seat)
    if deal.result is not None:
        ending = ending_of(deal.result, seat)
        points, chance, worth = prices(view, shipped_search_weights().master)
        return Value(float(points[ending]), float(chance[ending]), float(worth[ending]))
    outlook = outlook_of(view, (), seed)
    hand, sampler = deal.hand(1 - seat).mask, Sampler(outlook.stream)
    sampler.start(view.unseen.mask & ~hand, hand, hand)
    trials = Trials(outlook.playouts(sampler), [Line(-1, -1, None)])
    trials.run([0], max(8, playouts_in(Limit(playouts))))
    points, chance, worth = trials.value(0).mean.tolist()
    return Value(points, min(1.0, max(0.0, chance)), worth)
