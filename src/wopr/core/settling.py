"""Settling up: a game's margins, a series of games, and a partnership's two hands."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from wopr.core.errors import PositionError
from wopr.core.sheet import Sheet


class Margin(NamedTuple):
    """One player is `points` ahead of another. Of two who are level, the first is `ahead`."""

    ahead: int
    behind: int
    points: int


def margins(totals: Sequence[int]) -> list[Margin]:
    """A margin for each pair of players, from a sheet's or a series' `totals`."""
    return [
        Margin(first, second, gap)
        if (gap := totals[first] - totals[second]) >= 0
        else Margin(second, first, -gap)
        for first, second in combinations(range(len(totals)), 2)
    ]


class Series(NamedTuple):
    """Finished games among the same players: each one's games won, and totals summed."""

    wins: tuple[int, ...]
    totals: tuple[int, ...]

    @property
    def games(self) -> int:
        return sum(self.wins)

    @property
    def margins(self) -> list[Margin]:
        return margins(self.totals)


def series_after(before: Series | None, winner: int | None, totals: Sequence[int]) -> Series:
    """With one more game, which counts only if it has a winner."""
    before = before or Series((0,) * len(totals), (0,) * len(totals))
    if winner is None:
        return before
    return Series(
        tuple(games + (player == winner) for player, games in enumerate(before.wins)),
        tuple(map(sum, zip(before.totals, totals, strict=True))),
    )


def series_of(sheets: Iterable[Sheet], players: int) -> Series:
    """A game counts once it is won. Every sheet must number the players alike."""
    series = Series((0,) * players, (0,) * players)
    for sheet in sheets:
        if sheet.players != players:
            raise PositionError(f"A series for {players} cannot hold a game for {sheet.players}.")
        series = series_after(series, sheet.winner, sheet.totals)
    return series


def netted(hands: Iterable[tuple[int, int]]) -> tuple[int, int] | None:
    """The side, 0 or 1, that is ahead on the partners' `(side, points)`, and by how much.

    It scores that and one box, however the hands were won. None if the sides are level.
    """
    lead = sum(points if side else -points for side, points in hands)
    return (int(lead > 0), abs(lead)) if lead else None
