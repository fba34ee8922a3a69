"""What the coach remembers: how well each game was played, and the drills to come."""

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from wopr.store.database import Database
from wopr.store.profiles import NUMBER_OF_PROFILE, made_profile
from wopr.store.rows import unpack_summary
from wopr.store.summary import Summary


@dataclass(frozen=True)
class ReviewSummary:
    """The decisions of the profile's own seat, their total cost, and that cost by habit."""

    decisions: int
    cost: float
    habits: dict[str, float]


@dataclass(frozen=True)
class Drill:
    """`key` names the position, which is JSON text. `interval` is in days."""

    key: str
    position: str
    due: date
    interval: int = 0


class Notebook:
    """`Store.notebook`. As in play, trouble with the disk is a notice and never an error."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def save_review(self, game_id: str, review: ReviewSummary) -> None:
        """Keep it under a `Record.id`, in place of any other. A game not stored keeps none."""
        query = "INSERT OR REPLACE INTO reviews SELECT number, ?, ?, ? FROM games WHERE id = ?"
        values = review.decisions, review.cost, json.dumps(review.habits), game_id
        self._database.attempt(lambda db: db.execute(query, values).rowcount, write=True)

    def reviews(self, profile: str) -> list[tuple[Summary, ReviewSummary]]:
        """The profile's reviewed games, oldest first."""
        query = (
            "SELECT * FROM games JOIN reviews ON game = number"
            f" WHERE profile = {NUMBER_OF_PROFILE} ORDER BY started, number"
        )
        rows = self._database.attempt(lambda db: db.execute(query, [profile.casefold()]).fetchall())
        found = []
        for row in rows or ():
            with suppress(ValueError, TypeError):  # damaged: the next review writes it afresh
                review = ReviewSummary(row["decisions"], row["cost"], json.loads(row["habits"]))
                found.append((unpack_summary(row), review))
        return found

    def add_drill(self, profile: str, drill: Drill) -> None:
        """A drill that is there already keeps its schedule."""
        self._put_drill("IGNORE", profile, drill)

    def save_drill(self, profile: str, drill: Drill) -> None:
        self._put_drill("REPLACE", profile, drill)

    def drop_drill(self, profile: str, key: str) -> None:
        query = f"DELETE FROM drills WHERE profile = {NUMBER_OF_PROFILE} AND key = ?"
        values = profile.casefold(), key
        self._database.attempt(lambda db: db.execute(query, values).rowcount, write=True)

    def drills(self, profile: str, due_by: date = date.max) -> list[Drill]:
        """The longest due first."""
        query = (
            "SELECT key, position, due, interval FROM drills"
            f" WHERE profile = {NUMBER_OF_PROFILE} AND due <= ? ORDER BY due, rowid"
        )
        values = profile.casefold(), due_by.isoformat()
        rows = self._database.attempt(lambda db: db.execute(query, values).fetchall())
        found = []
        for key, position, due, interval in rows or ():
            with suppress(ValueError, TypeError):
                found.append(Drill(key, position, date.fromisoformat(due), interval))
        return found

    def _put_drill(self, on_conflict: str, profile: str, drill: Drill) -> None:
        query = f"INSERT OR {on_conflict} INTO drills VALUES (?, ?, ?, ?, ?)"
        values = drill.key, drill.position, drill.due.isoformat(), drill.interval
        self._database.attempt(
            lambda db: db.execute(query, (made_profile(db, profile), *values)).rowcount, write=True
        )
