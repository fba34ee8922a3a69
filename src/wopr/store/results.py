"""The rows that a profile's statistics are added up from."""

from sqlite3 import Connection, Row
from typing import NamedTuple


class Meeting(NamedTuple):
    """A finished game, as it went between the profile and one other person."""

    opponent: str
    won: bool
    lost: bool  # neither, if a third player won
    margin: int  # the profile's total less the other's


def results(db: Connection, profile: int | None) -> list[Row]:
    """In the order in which the games ended, or were left."""
    query = (
        "SELECT player, players, rules, assisted, state, winner, tally, scores, resigned,"
        " id, number FROM participants JOIN games ON game = number"
        " WHERE profile = ? ORDER BY played, number"
    )
    return db.execute(query, (profile,)).fetchall()


def other_people(db: Connection, game: int) -> dict[int, Row]:
    """For each person in a game: `awaited`, and any profile's `name`, `folded` and `is_guest`."""
    query = (
        "SELECT player, name, folded, secret_hash IS NOT NULL AS is_guest, awaited"
        " FROM participants LEFT JOIN profiles ON profile = number WHERE game = ?"
    )
    return {row["player"]: row for row in db.execute(query, (game,))}
