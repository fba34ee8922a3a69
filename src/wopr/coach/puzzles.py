"""Positions to practise: a profile's own mistakes, and positions from self-play."""

from __future__ import annotations

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from wopr.bots.classic import Classic
from wopr.coach.advice import Advice, advise
from wopr.coach.schedule import Mistake, NewerDrillError, mistake_in
from wopr.core.deal import Deal
from wopr.core.deck import Deck
from wopr.core.errors import WoprError, did_you_mean, quoted
from wopr.core.moves import Move
from wopr.core.rules import Rules
from wopr.core.spread import deadwood
from wopr.core.view import View
from wopr.store.notebook import Drill, Notebook

THEMES = ("draw", "discard", "knock")
CLEARLY = 1.5  # points by which the best move beats every other
_PATIENCE = 12  # clear positions passed over in search of one that the classic WOPR gets wrong
_MOST_HANDS = 400


@dataclass(frozen=True)
class Puzzle:
    """`drill` is None for a position from self-play."""

    position: Mistake
    advice: Advice
    drill: Drill | None = None


def theme_named(name: str) -> str:
    theme = name.strip().lower().removesuffix("s")
    if theme not in THEMES:
        raise WoprError(f"There is no theme {quoted(name)}. {did_you_mean(theme, THEMES)}")
    return theme


def theme_of(view: View) -> str:
    if view.phase != "discard":
        return "draw"
    return "discard" if all(move.kind == "discard" for move in view.legal_moves) else "knock"


def due_puzzles(
    notebook: Notebook, profile: str, today: date, theme: str | None
) -> Iterator[Puzzle]:
    """A drill is dropped if it is damaged, or if the engine no longer holds it a mistake."""
    for drill in notebook.drills(profile, today):
        with suppress(NewerDrillError):
            mistake = mistake_in(drill)
            if mistake and theme not in (None, theme_of(mistake.view())):
                continue
            advice = mistake and advise(mistake.view())
            if mistake and advice and advice.option(mistake.moves[-1]).is_error:
                yield Puzzle(mistake, advice, drill)
            else:
                notebook.drop_drill(profile, drill.key)


def fresh_puzzle(theme: str, chance: random.Random) -> Puzzle:
    """Half are tricky, so that neither the plain move nor its opposite is always right."""
    patience = chance.choice((0, _PATIENCE))
    for _ in range(_MOST_HANDS):
        clear = [puzzle for puzzle in _self_play(chance) if _is_clear(puzzle.advice, theme)]
        tricky = [puzzle for puzzle in clear if _is_tricky(puzzle.advice)]
        patience -= len(clear)
        if tricky or (clear and patience < 0):
            return chance.choice(tricky or clear)
    raise WoprError(f"I found no clear {theme} in {_MOST_HANDS} hands. Try another theme.")


def _self_play(chance: random.Random) -> Iterator[Puzzle]:
    deck, rules = Deck.shuffled(chance.getrandbits(63)), Rules()
    deal = Deal(deck, rules)
    moves: list[Move] = []
    while not deal.is_over:
        advice = advise(deal.view())
        moves.append(advice.best.move)
        yield Puzzle(Mistake(rules, deck, deal.dealer, (0, 0), tuple(moves)), advice)
        deal.play(advice.best.move)


def _is_clear(advice: Advice, theme: str) -> bool:
    if theme_of(advice.view) != theme or len(advice.options) < 2:
        return False
    if advice.best.move.card and not deadwood(advice.view.hand - advice.best.move.card):
        return False  # the table itself announces gin
    return all(option.is_error and option.cost >= CLEARLY for option in advice.options[1:])


def _is_tricky(advice: Advice) -> bool:
    return Classic().move(advice.view) != advice.best.move
