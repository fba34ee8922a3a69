"""Tables that a server has opened: who may sit where. Secrets are kept only as hashes."""

from collections.abc import Callable
from sqlite3 import Connection

import msgspec
from msgspec import Struct

from wopr.core.errors import WoprError
from wopr.core.settling import Series
from wopr.store.database import Database
from wopr.store.participants import PROFILE_KEY, Participants
from wopr.store.profiles import NUMBER_OF_PROFILE


class StoredSeat(Struct):
    """A built-in `bot`, a person `here` with whoever opened the table, or else a friend.

    A friend holds the seat by a `secret`, or in a browser by a guest's `profile`. `label` names a
    program that plays as a person would. `keys` are those of the links to the seat.
    """

    name: str | None = None
    bot: str | None = None
    here: bool = False
    label: str | None = None
    profile: str | None = None
    secret: str | None = None
    keys: list[str] = []

    @property
    def is_friends(self) -> bool:
        return self.bot is None and not self.here

    @property
    def is_open(self) -> bool:
        return self.is_friends and self.profile is None and self.secret is None


class Listening(Struct, frozen=True):
    host: str
    port: int
    url: str | None = None


class StoredTable(Struct):
    """`game` is None until every seat has been taken. `chat` is number, player and text.

    `series` is of the games before `game`.
    """

    id: str
    owner: str
    by_host: bool
    seats: list[StoredSeat]
    rules: str
    coach: bool = True
    tutor: bool = False
    seed: str | None = None
    decks: list[str] = []
    listening: Listening | None = None
    game: str | None = None
    last_game: str | None = None
    watch_keys: list[str] = []
    rematch: list[int] = []
    chat: list[tuple[int, int, str]] = []
    series: Series | None = None

    @property
    def has_friends(self) -> bool:
        return any(seat.is_friends for seat in self.seats)


class StoredTables:
    def __init__(self, database: Database, participants: Participants) -> None:
        self._database, self._participants = database, participants

    def add(self, table: StoredTable) -> None:
        def insert(db: Connection) -> None:
            owner = self._participants.number_of(db, table.owner)
            if owner is None:
                raise WoprError("That profile has been deleted. Choose another.")
            db.execute(
                "INSERT INTO hosted_tables (id, profile, game, state) VALUES (?, ?, ?, ?)",
                (table.id, owner, table.game, _packed(table)),
            )

        self._database.write(insert)

    def change(self, table: StoredTable) -> Callable[[Connection], object]:
        """What writes the table as it is now, for the transaction that saves its game."""
        values = table.game, _packed(table), table.id
        query = "UPDATE hosted_tables SET game = ?, state = ? WHERE id = ?"
        return lambda db: db.execute(query, values)

    def remove_unbegun(self, table_id: str) -> bool:
        query = "DELETE FROM hosted_tables WHERE id = ? AND game IS NULL"
        return self._database.write(lambda db: db.execute(query, (table_id,)).rowcount > 0)

    def find(self, table_id: str) -> StoredTable | None:
        return next(iter(self._where("id = ?", table_id)), None)

    def of_game(self, game_id: str) -> StoredTable | None:
        return next(iter(self._where("game = ?", game_id)), None)

    def waiting(self, profile: str) -> list[StoredTable]:
        """The profile's own tables for friends that are unfinished or not begun, newest first."""
        found = self._where(
            f"profile = {NUMBER_OF_PROFILE} AND"
            " (game IS NULL OR game IN (SELECT id FROM games WHERE state = 'waiting'))",
            profile.casefold(),
        )
        return [table for table in found if table.has_friends]

    def _where(self, condition: str, value: str) -> list[StoredTable]:
        query = (
            f"SELECT state, (SELECT {PROFILE_KEY} FROM profiles WHERE number = profile)"
            f" FROM hosted_tables WHERE {condition} ORDER BY rowid DESC"
        )
        rows = self._database.read(lambda db: db.execute(query, (value,)).fetchall())
        try:
            return [_unpacked(*row) for row in rows]
        except (msgspec.DecodeError, TypeError):
            raise WoprError("A table is damaged in the store. Open a new one.") from None


def _unpacked(state: str, owner: str) -> StoredTable:
    """The owner may have been renamed since the table was written."""
    table = msgspec.json.decode(state, type=StoredTable)
    for seat in table.seats:
        if seat.here and (seat.profile or "").casefold() == table.owner.casefold():
            seat.profile = owner
    table.owner = owner
    return table


def _packed(table: StoredTable) -> str:
    return msgspec.json.encode(table).decode()
