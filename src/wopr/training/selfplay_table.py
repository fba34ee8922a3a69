# cython: infer_types=True
"""`SelfPlayTable`: one game after another between the learner, at seat 0 or 1, and the league."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from wopr.core import chance
from wopr.core import view as views
from wopr.core.chance import Stream
from wopr.core.codes import DISCARD, NO_CARD
from wopr.core.game import Game
from wopr.core.rules import Rules
from wopr.engine.equity import equity_for, limit_class
from wopr.engine.layout import OUTCOMES, WINS
from wopr.engine.network import Weights
from wopr.engine.outcomes import outcome_of
from wopr.training.league import Contestant


class Journal:
    """What all the tables share. SelfPlayTable `n` has the seats `2n` and `2n + 1`.

    For each seat: the card last `thrown` to it, the `worths` of its outcomes, and its `endings`.
    """

    def __init__(
        self, tables: int, weights: Weights, league: Sequence[str], rules: Sequence[Rules]
    ) -> None:
        self.weights, self.league, self.rules = weights, league, rules
        self.thrown = np.full(2 * tables, NO_CARD, np.intc)
        self.worths = np.zeros((2 * tables, OUTCOMES), np.float32)
        self.thrown_cells: Any = self.thrown.data
        self.worth_cells: Any = self.worths.reshape(-1).data
        self.wins = np.zeros_like(weights.wins)
        self.endings: list[tuple[int, Any]] = []
        self.hands = 0


class SelfPlayTable:
    """A table either plays games, from `new_game` on, or plays a `branch` of another's hand."""

    def __init__(self, number: int, seed: int, journal: Journal) -> None:
        self.number, self._journal = number, journal
        self.stream = Stream(seed)
        self.players = [Contestant("self", self.stream), Contestant("self", self.stream)]
        self.brancher = -1
        self._moved = [False, False]
        self.results: list[tuple[str, bool]] = []

    def new_game(self) -> None:
        stream, rules, league = self.stream, self._journal.rules, self._journal.league
        self._game = Game(rules[stream.below(len(rules))], seed=stream.word())
        self._equity = equity_for(self._game.rules, self._journal.weights)
        self._rival = league[stream.below(len(league))]
        self._learner = stream.below(2)
        self.players = [Contestant("self", stream), Contestant(self._rival, stream)]
        if self._learner:
            self.players.reverse()
        self._new_hand()

    def _new_hand(self) -> None:
        self.deal = self._game.next_hand()
        self._seed = self.stream.word()
        scores = self.deal._scores
        for seat in range(2):
            self._moved[seat] = False
            player = self.players[seat]
            if not player.scripted:
                stakes = self._equity.stakes(scores[seat], scores[1 - seat], self.deal.doubled)
                player.sight.play_for(stakes.inputs)
                self._journal.worths[2 * self.number + seat] = stakes.worth

    def branch(self, other: SelfPlayTable, card: int) -> None:
        """Copy another table's hand, hidden cards and all, and throw this card instead."""
        self.deal, self._seed, self.brancher = other.deal.copy(), other._seed, other.deal._turn
        for seat in range(2):
            player = self.players[seat]
            player.become(other.players[seat])
        cells = self._journal.worth_cells
        for at in range(2 * OUTCOMES):
            cells[2 * OUTCOMES * self.number + at] = cells[2 * OUTCOMES * other.number + at]
        self.play(DISCARD, card)

    def advance(self) -> bool:
        """Play on until a network is to begin its turn. False if this was a branch, now ended."""
        while True:
            if self.deal.result is not None:
                if self.brancher >= 0:
                    self._enter_ending(self.brancher)
                    return False
                self._end_hand()
            player = self.players[self.deal._turn]
            if not player.scripted:
                self._moved[self.deal._turn] = True
                return True
            code = player.scripted_move(views.view_of(self.deal, self.deal._turn), self.stream)
            self.play(code >> 6, code & 63)

    def play(self, kind: int, card: int) -> None:
        if kind == DISCARD:
            self._journal.thrown_cells[2 * self.number + 1 - self.deal._turn] = card
        self.deal._play(kind, card, None)
        # So that a branch has the same whims at the same moves as the hand it came from.
        self.stream._state = chance.mix(self._seed, self.deal._log_size)

    def _enter_ending(self, seat: int) -> None:
        assert self.deal.result is not None
        self._journal.endings.append((2 * self.number + seat, outcome_of(self.deal.result, seat)))

    def _end_hand(self) -> None:
        result, journal = self.deal.result, self._journal
        assert result is not None
        for seat in range(2):
            player = self.players[seat]
            if not player.scripted:
                player.sight.style.note(views.view_of(self.deal, seat), result)
            if self._moved[seat]:
                self._enter_ending(seat)
        journal.hands += 1
        if self._rival == "self" and result.winner is not None:
            journal.wins[limit_class(self._game.rules)] += outcome_of(result, result.winner)[:WINS]
        self._game._score_hand()
        if self._game.is_over:
            self.results.append((self._rival, self._game.winner == self._learner))
            self.new_game()
        else:
            self._new_hand()
