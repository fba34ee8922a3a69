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
        self._rules = rules
        self.points = [0] * players
        self.boxes = [0] * players
        self.winner: int | None = None

    def _enter(self, winners: tuple[int, ...], points: int) -> None:
        for player in winners:
            self.points[player] += points
            self.boxes[player] += 1
        lead = 0
        for total in self.points:
            lead = max(lead, total)
        if lead >= self._rules.target and self.points.count(lead) == 1:
            self.winner = self.points.index(lead)

    def account(self, player: int) -> Account:
        rules, points = self._rules, self.points[player]
        if self.winner is None:
            return Account(points)
        boxes = self.boxes[player] * rules.box_bonus
        if player != self.winner:
            return Account(points, box_bonus=boxes)
        doubled = {
            "none": 0,
            "points": points,
            "game_bonus": rules.game_bonus,
            "points_and_game": points + rules.game_bonus,
            "all": points + rules.game_bonus + boxes,
        }
        shutout = doubled[rules.shutout] if sum(self.points) == points else 0
        return Account(points, rules.game_bonus, boxes, shutout)

    def __reduce__(self) -> tuple[Any, ...]:
        return Column, (self._rules, len(self.points)), (self.points, self.boxes, self.winner)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.points, self.boxes, self.winner = state


class Sheet:
    """The score of a game between two or three players, who are numbered from 0."""

    def __init__(self, rules: Rules | str = "wopr", players: int = 2) -> None:
        self.rules = as_rules(rules)
        if players not in (2, 3):
            raise RulesError(f"Gin rummy is for two or three players, not {players}.")
        if players == 3 and self.rules.hollywood:
            raise RulesError("Hollywood is for two players. Seat two, or choose other rules.")
        self.players = players
        self.columns = [Column(self.rules, players) for _ in range(1 + 2 * self.rules.hollywood)]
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
                first_entry = not column.boxes[winners[0]]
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
        return tuple(self._points())

    def _points(self) -> list[int]:
        column = self._open_column() or self.columns[-1]
        return column.points

    @property
    def totals(self) -> tuple[int, ...]:
        """Each player's points over all columns, with the bonuses of those that are closed."""
        return tuple(
            sum(column.account(player).total for column in self.columns)
            for player in range(self.players)
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Sheet, (self.rules, self.players), (self.columns, self.winner)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.columns, self.winner = state
