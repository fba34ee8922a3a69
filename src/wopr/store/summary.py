"""A stored game at a glance."""

import re
from dataclasses import dataclass
from datetime import datetime, time
from typing import Literal

from wopr.core.rules import Rules
from wopr.record.record import Player
from wopr.text.names import printable

State = Literal["waiting", "unfinished", "over"]


def short_id(game_id: str) -> str:
    """The id that people type. One that a person chose stays whole."""
    return game_id[:8] if re.fullmatch("[0-9a-f]{16}", game_id) else game_id


@dataclass(frozen=True)
class Summary:
    """An `unfinished` game was imported, and cannot be resumed. `seat` is the profile's player."""

    full_id: str
    started: datetime
    rules: Rules
    players: tuple[Player, ...]
    seat: int | None
    assisted: tuple[str, ...]
    state: State
    hands: int  # finished ones
    scores: tuple[int, ...]
    winner: int | None

    @property
    def id(self) -> str:
        return short_id(self.full_id)

    @property
    def score_line(self) -> str:
        pairs = zip(self.players, self.scores, strict=False)
        return printable(", ".join(f"{player.name} {score}" for player, score in pairs))

    @property
    def day(self) -> str:
        """Where the player is; but a date that was given with no time is that date everywhere."""
        as_given = self.started.time() == time() or self.started.year <= 1970
        return f"{self.started if as_given else self.started.astimezone():%Y-%m-%d}"

    @property
    def outcome(self) -> str:
        if self.state != "over":
            result: str = self.state
        elif self.winner is None:
            result = "drawn"
        elif self.seat is None:
            result = f"{self.players[self.winner].name} won"
        else:
            result = "won" if self.winner == self.seat else "lost"
        return f"{result}, assisted" if self.assisted else result

    def __str__(self) -> str:
        return f"{self.score_line} ({self.rules})"
