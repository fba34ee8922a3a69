"""A stored game at a glance."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from wopr.core.rules import Rules
from wopr.record.record import Player, short_id

State = Literal["waiting", "unfinished", "over"]


@dataclass(frozen=True)
class Summary:
    """An `unfinished` game is from a record, and cannot be resumed. `seat` is the profile's."""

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
    resigned: int | None = None

    @property
    def id(self) -> str:
        return short_id(self.full_id)
