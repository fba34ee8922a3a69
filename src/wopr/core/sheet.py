"""The score sheet: hand points, boxes, end-of-game bonuses and Hollywood's three columns."""

from __future__ import annotations

from collections.abc import Sequence
from operator import index
from typing import Any, NamedTuple

from wopr.core.errors import PositionError, RulesError, WrongTimeError
from wopr.core.rules import Rules, as_rules


class Account(NamedTuple):
    """One player's part of a column. The bonuses are 0 until the column closes."""

    points: int
    game_bonus: int = 0
    box_bonus: int = 0
    shutout_bonus: int = 0

    @property
    def total(self) -> int:
        return sum(self)


class Column:
    """One game to the target. Hollywood keeps three of them."""

    def __init__(self, rules: Rules, players: int) -> None:
        self._rules, self._target = rules, rules.target
        self._points = [0] * players
        self._boxes = [0] * players
        self.winner: int | None = None

    @property
    def points(self) -> tuple[int, ...]:
        """Each player's hand points."""
        return tuple(self._points)

    @property
    def boxes(self) -> tuple[int, ...]:
        """How many hands each player has won."""
        return tuple(self._boxes)

    def _enter(self, winners: tuple[int, ...], points: int) -> None:
        reached = False
        for player in winners:
            self._points[player] += points
            self._boxes[player] += 1
            reached = reached or self._points[player] >= self._target
        if reached and self._points.count(max(self._points)) == 1:
            self.winner = self._points.index(max(self._points))

    def _account(self, player: int) -> Account:
        rules, points = self._rules, self._points[player]
        if self.winner is None:
            return Account(points)
        boxes = self._boxes[player] * rules.box_bonus
        if player != self.winner:
            return Account(points, box_bonus=boxes)
        doubled = {
            "none": 0,
            "points": points,
            "game_bonus": rules.game_bonus,
            "points_and_game": points + rules.game_bonus,
            "all": points + rules.game_bonus + boxes,
        }
        shutout = doubled[rules.shutout] if sum(self._points) == points else 0
        return Account(points, rules.game_bonus, boxes, shutout)

    def __reduce__(self) -> tuple[Any, ...]:
        return Column, (self._rules, len(self._points)), (self._points, self._boxes, self.winner)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._points, self._boxes, self.winner = state


class Sheet:
    """The score of a game between two or three players, who are numbered from 0."""

    def __init__(self, rules: Rules | str = "wopr", players: int = 2) -> None:
        self.rules = as_rules(rules)
        if players not in (2, 3):
            raise RulesError(f"Gin rummy is for two or three players, not {players}.")
        if players == 3 and self.rules.hollywood:
            raise RulesError("Hollywood is for two players. Seat two, or choose other rules.")
        self.players = players
        count = 3 if self.rules.hollywood else 1
        self.columns = tuple([Column(self.rules, players) for _ in range(count)])
        self.winner: int | None = None

    def enter(self, winners: Sequence[int], points: int) -> None:
        """Write down a hand won by one player, or by a captain and partner."""
        if self.winner is not None:
            raise WrongTimeError("The game is over, so no more hands can be entered.")
        winners, points = [index(player) for player in winners], index(points)
        if points < 0:
            raise PositionError("A hand is won with 0 points or more.")
        if not 0 < len({*winners} & {*range(self.players)}) == len(winners) < self.players:
            raise PositionError("A hand is won by one player or, of three, by captain and partner.")
        self._enter(tuple(winners), points)

    def _enter(self, winners: tuple[int, ...], points: int) -> None:
        for column in self.columns:
            if column.winner is None:
                first_entry = not column._boxes[winners[0]]
                column._enter(winners, points)
                if first_entry:
                    break
        if self._open_column() is None:
            self.winner = self._overall_winner(winners[0])

    def _open_column(self) -> Column | None:
        for column in self.columns:
            if column.winner is None:
                return column
        return None

    def _overall_winner(self, closer: int) -> int | None:
        if not self.rules.hollywood:
            return self.columns[0].winner
        totals = self.totals
        return closer if totals[0] == totals[1] else totals.index(max(totals))

    @property
    def points(self) -> tuple[int, ...]:
        """Each player's hand points; in Hollywood, those of the first game still open."""
        return tuple(self._standing())

    def _standing(self) -> list[int]:
        column = self._open_column() or self.columns[-1]
        return column._points

    @property
    def totals(self) -> tuple[int, ...]:
        """Each player's points over all columns, with the bonuses of those that are closed."""
        return tuple(
            sum(column._account(player).total for column in self.columns)
            for player in range(self.players)
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Sheet, (self.rules, self.players), (self.columns, self.winner)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.columns, self.winner = state
