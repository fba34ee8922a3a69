"""What a bot is, and the one loop in which bots play each other."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from wopr.core import view as views
from wopr.core.deal import Deal
from wopr.core.errors import PositionError, WoprError
from wopr.core.game import Game
from wopr.core.moves import Move
from wopr.core.result import Result
from wopr.core.view import View


class ForfeitError(WoprError):
    """An outside bot crashed, hung, flooded its output or moved illegally."""

    def __init__(self, reason: str, last_words: str = "", bot: Bot | None = None) -> None:
        super().__init__(reason, last_words)
        self.reason = reason
        self.last_words = last_words
        self.bot = bot

    def __str__(self) -> str:
        if not self.last_words:
            return self.reason
        return "\n  ".join([f"{self.reason} Its last words:", *self.last_words.split("\n")])

    def __reduce__(self) -> tuple[Any, ...]:
        return ForfeitError, self.args


class Bot:
    """Subclass this and write `move`. The other methods are there to override if you need them."""

    def move(self, view: View) -> Move | str:
        """One of `view.legal_moves`, or its notation."""
        raise NotImplementedError(f"{type(self).__name__} needs a move(self, view) method")

    def new_game(self, seed: int) -> None:
        """A game begins. Take any randomness from `seed`, so that a run can be repeated."""

    def hand_over(self, view: View, result: Result) -> None:
        """A hand has ended, and `result` shows both seats' cards."""

    def close(self) -> None:
        """No more games will follow."""


def play_hand(game: Game, bots: Sequence[Bot]) -> Result:
    """Deal the game's next hand and let `bots`, one for each player, play it out."""
    if len(bots) != len(game._roles):
        raise PositionError(f"The game has {len(game._roles)} players, not {len(bots)}.")
    deal = game.next_hand()
    result = play_out(deal, bots[game._roles[0]], bots[game._roles[1]])
    game._score_hand()
    return result


def play_out(deal: Deal, first: Bot, second: Bot) -> Result:
    """Play a deal to its end, with `first` at seat 0."""
    while deal.result is None:
        mover = second if deal._turn else first
        deal.play(mover.move(views.view_of(deal, deal._turn)))
    first.hand_over(views.view_of(deal, 0), deal.result)
    second.hand_over(views.view_of(deal, 1), deal.result)
    return deal.result
