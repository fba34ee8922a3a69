"""What the master thinks of a position: every move's value, and where the unseen cards lie.

Everything is a function of one seat's view and of `earlier`, this game's finished hands as that
seat saw them. Chances of the game take the two players to be equally good from the next hand on.
"""

from __future__ import annotations

from typing import NamedTuple

from wopr.core.cards import CARDS, Card
from wopr.core.errors import PositionError
from wopr.core.moves import Move
from wopr.core.rules import Rules, as_rules
from wopr.core.view import View
from wopr.engine import glance
from wopr.engine.equity import equity_for
from wopr.engine.glance import GLANCE, SEARCH, Glanced, ranked_moves, value_of
from wopr.engine.judge import Judge
from wopr.engine.network import shipped_weights
from wopr.engine.style import Style
from wopr.engine.values import Earlier, Value

Valued = Glanced
__all__ = ["GLANCE", "Analysis", "Value", "Valued", "analyse"]


class Analysis(NamedTuple):
    """`moves` is every legal move, best first. `belief` is the chance that a card is held."""

    moves: list[Valued]
    belief: dict[Card, float]


def analyse(view: View, seed: int = 0, earlier: Earlier = (), effort: int = SEARCH) -> Analysis:
    """Value every legal move. `seed` only breaks exact ties."""
    judge = _judge(view, earlier)
    belief = {CARDS[card]: chance for card, chance in judge.held().items()}
    return Analysis(ranked_moves(judge, seed, effort), belief)


def knock_value(view: View, knock: Move, earlier: Earlier = ()) -> Valued:
    """A legal knock with just the spread that it names, or else the default one."""
    if knock.kind != "knock" or knock not in view.legal_moves:
        raise PositionError(f"{knock} is not a knock that is open here.")
    judge = _judge(view, earlier)
    return glance.knock_value(judge, knock)


def draw_values(view: View, earlier: Earlier = ()) -> dict[Card, Value]:
    """For a seat about to draw: its value, at a glance, if each unseen card comes off the stock."""
    if view.turn != view.seat or not any(move.kind == "stock" for move in view.legal_moves):
        raise PositionError("This seat cannot draw from the stock now.")
    judge = _judge(view, earlier)
    cards, _, outcomes = judge.after_draws()
    return {CARDS[card]: value_of(outcomes[at], judge.stakes) for at, card in enumerate(cards)}


def standing(view: View, earlier: Earlier = (), effort: int = GLANCE) -> Value:
    """How this seat stands, whoever is to move."""
    judge = _judge(view, earlier)
    if view.turn == view.seat:
        return Value(*ranked_moves(judge, 0, effort)[0][1:4])
    return value_of(judge.after_own_turn(), judge.stakes)


def game_chance(rules: Rules | str, mine: int, theirs: int) -> float:
    """The chance of winning the game from these hand points, between hands."""
    return float(equity_for(as_rules(rules), shipped_weights()).chance(mine, theirs))


def _judge(view: View, earlier: Earlier) -> Judge:
    if view.is_over:
        raise PositionError("The hand is over: there is nothing left to weigh.")
    style = Style()
    for seen, result in earlier:
        style.note(seen, result)
    return Judge(view, shipped_weights(), style)
