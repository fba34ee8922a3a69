"""Every move of a position with its price and its grade: the engine's figures, for a person.

A position has one price. Hints, the tutor, reviews and drills all take it from `advise`, which is
a pure function of what the player could see.
"""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from wopr.bots.bot import Earlier
from wopr.coach import counting
from wopr.coach.grades import COSTLY, LEAST_COSTS, grade_of
from wopr.core.cards import Card, Hand
from wopr.core.deal import check_move
from wopr.core.described import stock_size_for
from wopr.core.moves import Move
from wopr.core.spread import deadwood
from wopr.core.view import View
from wopr.engine.causes import Causes, causes
from wopr.engine.prices import prices
from wopr.engine.search import GLANCE, Endings, Limit, Valued, analyse
from wopr.engine.search_weights import shipped_search_weights

FIRST, LOOK, DEEPER = Limit(1600), Limit(8000), Limit(40_000)
_CLEAR_LEAD = 1.5  # a move this far ahead at a glance needs no search
_SUSPECT = 0.6  # a move that costs this much at a first look is given the full one
_Z = 1.96
_GUESSES = 8


@dataclass(frozen=True)
class Option:
    """`points` is the hand's expected score, and `chance` that of winning the game.

    `value` is that chance on a scale of points. Moves are ranked and priced by it, since plain
    points mislead near the target, and plain chances shrink to nothing in a one-sided game.
    `margin` is the 95% margin of the cost or, for the best move, of the points.
    """

    move: Move
    value: float
    points: float
    chance: float
    cost: float
    chance_cost: float
    margin: float
    grade: str
    endings: Endings
    undercut: float | None
    taken: float | None
    then: Move | None

    @property
    def is_error(self) -> bool:
        return self.grade in LEAST_COSTS

    @property
    def is_costly(self) -> bool:
        return self.grade in COSTLY


@dataclass(frozen=True)
class Advice:
    """`options` is every legal move, best first, each knock with its best spread."""

    view: View
    earlier: Earlier
    options: tuple[Option, ...]
    limit: Limit

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def is_deep(self) -> bool:
        return self.limit == DEEPER

    def option(self, move: Move) -> Option:
        """A legal move. A knock with a spread of its own takes the engine another look."""
        view = self.view
        check_move(view, move)
        found = next(option for option in self.options if option.move == move)
        if move.kind != "knock":
            return found
        spread = counting.spread_of(view, move)
        if spread == counting.spread_of(view, found.move):
            return found
        named = Move("knock", move.card, spread.melds)
        own, best = _look(view, self.earlier, self.limit, 0, (named, self.best.move))[-2:]
        return _priced(view, own, best, is_best=False)

    def causes(self, better: Move, worse: Move) -> Causes:
        worlds = _whole_positions(self.view)
        limit = Limit(max(self.limit.playouts // 3, FIRST.playouts // 2) // len(worlds))
        found = [causes(world, better, worse, self.earlier, limit) for world in worlds]
        return Causes(*map(fmean, zip(*found, strict=True)))


def advise(view: View, earlier: Earlier = (), deep: bool = False) -> Advice:
    """`earlier` is the game's finished hands, as this seat saw them."""
    return _advice(view, earlier, DEEPER if deep else LOOK, seed=1 + deep)


def glance(view: View, earlier: Earlier = ()) -> Advice:
    """Rough, and far quicker."""
    return _advice(view, earlier, GLANCE, 0)


def first_look(view: View, earlier: Earlier = ()) -> Advice:
    return _advice(view, earlier, FIRST, 0)


def advise_on(view: View, move: Move, earlier: Earlier = (), deep: bool = False) -> Advice:
    """The quickest look that clears a move, or else the full one: no other finds an error."""
    rough = glance(view, earlier)
    lead = min((option.cost for option in rough.options[1:]), default=_CLEAR_LEAD)
    if rough.option(move) == rough.best and lead >= _CLEAR_LEAD:
        return rough
    if rough.option(move).cost < LEAST_COSTS["blunder"]:
        first = first_look(view, earlier)
        if first.option(move).cost < _SUSPECT:
            return first
    return advise(view, earlier, deep)


def _advice(view: View, earlier: Earlier, limit: Limit, seed: int) -> Advice:
    found = sorted(_look(view, earlier, limit, seed), key=lambda one: _rank(view, one))
    options = tuple(_priced(view, one, found[0], one is found[0]) for one in found)
    return Advice(view, earlier, options, limit)


def _rank(view: View, one: Valued) -> tuple[Any, ...]:
    """A certain win comes first. Among equals, the move that a player would make."""
    left = deadwood(view.hand - one.move.card) if one.move.card else 0
    return not counting.wins_game(view, one.move), -round(one.worth, 3), left


def _priced(view: View, one: Valued, best: Valued, is_best: bool) -> Option:
    cost = 0.0 if is_best else max(0.0, best.worth - one.worth)
    if counting.wins_game(view, best.move) and not counting.wins_game(view, one.move):
        cost = max(cost, LEAST_COSTS["mistake"])  # however small the risk, it is a needless one
    chance_cost = min(best.chance, cost * _chance_a_point(view))
    if counting.wins_game(view, best.move):
        chance_cost = max(0.0, best.chance - one.chance)
    return Option(
        one.move,
        best.worth - cost,
        one.points,
        best.chance - chance_cost,
        cost,
        chance_cost,
        _Z * (one.error if is_best else one.noise),
        grade_of(cost),
        one.endings,
        one.undercut,
        one.taken,
        one.then,
    )


def _chance_a_point(view: View) -> float:
    """A cost is told in points and in chances, and the two must be one loss in two units."""
    stakes = prices(view, shipped_search_weights().master)
    return float(np.ptp(stakes.chance) / np.ptp(stakes.worth))


def _look(
    view: View, earlier: Earlier, limit: Limit, seed: int, also: Sequence[Move] = ()
) -> list[Valued]:
    """Each legal move, and then each of `also`."""
    worlds = _whole_positions(view)
    share = limit if len(worlds) == 1 else Limit(2 * limit.playouts // len(worlds))
    found = [analyse(world, earlier, share, seed=seed, also=also) for world in worlds]
    moves = [*(one.move for one in found[0].moves), *also]
    return [_mean([each.of(move) for each in found]) for move in moves]


def _whole_positions(view: View) -> list[View]:
    """The position or, if part of its pile was not named, several with guesses for that part."""
    missing = stock_size_for(view.pile, view.hand) - view.stock_size
    if not missing:
        return [view]
    chance = random.Random(0)
    guesses = (_guess_pile(view, missing, chance) for _ in range(_GUESSES))
    return [view.with_stock(view.stock_size, buried) for buried in guesses]


def _guess_pile(view: View, count: int, chance: random.Random) -> list[Card]:
    """Half are what a plain player threw, so that what is left can make a hand of that age."""
    cards = chance.sample(list(view.unseen), len(view.unseen) - view.stock_size)
    buried, held = cards[:count], Hand(cards[count:])
    for at in range(0, count, 2):
        held += buried[at]
        buried[at] = min(held, key=lambda card: deadwood(held + view.known - card))
        held -= buried[at]
    return buried


def _mean(each: Sequence[Valued]) -> Valued:
    if len(each) == 1:
        return each[0]
    means: dict[str, Any] = {
        name: fmean(getattr(one, name) for one in each)
        for name in ("points", "chance", "worth", "noise", "error", "undercut", "taken")
        if all(getattr(one, name) is not None for one in each)
    }
    endings = Endings(*map(fmean, zip(*(one.endings for one in each), strict=True)))
    return each[0]._replace(endings=endings, **means)
