"""`Joshua`, the level that calculates."""

from __future__ import annotations

from pathlib import Path

from wopr.bots.bot import Bot
from wopr.core.moves import Move
from wopr.core.result import Result
from wopr.core.view import View
from wopr.engine.habits import Habits
from wopr.engine.outlook import Outlook
from wopr.engine.search import PLAY, best_move
from wopr.engine.search_weights import load_search_weights, shipped_search_weights
from wopr.engine.values import Stop, limit_of


class Joshua(Bot):
    """`limit` is the most playouts for a move. Once `stop` says so, it plays its best so far."""

    def __init__(self, weights: Path | str | None = None, limit: int | None = None) -> None:
        self.weights = shipped_search_weights() if weights is None else load_search_weights(weights)
        self.limit = PLAY if limit is None else limit_of(limit)
        self.stop: Stop | None = None
        self.new_game(0)

    def new_game(self, seed: int) -> None:
        self._seed, self._habits = seed, Habits()

    def hand_over(self, view: View, result: Result) -> None:
        self._habits.note(view, result)

    def move(self, view: View) -> Move:
        legal = view.legal_moves
        if len(legal) == 1 and legal[0].kind != "knock":
            return legal[0]
        return best_move(self.outlook(view), self.limit, self.stop)

    def outlook(self, view: View) -> Outlook:
        return Outlook(view, self.weights, self._habits, self._seed)
