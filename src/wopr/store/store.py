"""`Store`: every game, saved at every move.

What play needs (`profile`, the settings, `save`, `waiting`) never raises for trouble with the
disk; `take_notices` says what happened. The other methods raise a `WoprError`.
"""

from __future__ import annotations

import os
import re
import secrets
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from sqlite3 import Connection, Row

from wopr.core.errors import WoprError, quoted
from wopr.core.game import Game
from wopr.core.notation import tidy
from wopr.record.packing import pack_hand
from wopr.record.record import GAME_ID, HandRecord, Record, finished_hands
from wopr.store import rows
from wopr.store.counts import seat_of
from wopr.store.database import Database
from wopr.store.notebook import Notebook
from wopr.store.profiles import NUMBER_OF_PROFILE, Profiles, made_profile
from wopr.store.summary import Summary, short_id

FILE_NAME = "wopr.db"
MOST_WAITING = 10
_WAITING = "AND state = 'waiting'"
_BEGUN = "EXISTS (SELECT 1 FROM hands WHERE game = games.number AND moves != '')"


class GameTakenError(WoprError):
    """Another window has resumed this game."""


@dataclass
class _Held:
    """A game as this window last saw it in the store. Whoever writes changes the stamp."""

    stamp: str
    hands: list[object] = field(default_factory=list)


class Store(Profiles):
    """One window's hold on the store. Any thread may use it."""

    def __init__(self, folder: Path) -> None:
        super().__init__(Database(folder.absolute() / FILE_NAME))
        self.notebook = Notebook(self.database)
        self._window = secrets.token_hex(8)
        self._writes = count()
        self._held: dict[str, _Held] = {}

    @staticmethod
    def open() -> Store:
        """The store in WOPR_HOME, or in the platform's data folder. No file is touched yet."""
        if home := os.environ.get("WOPR_HOME"):
            return Store(Path(os.path.expanduser(home)))
        from platformdirs import user_data_path

        return Store(user_data_path("wopr", appauthor=False))

    def close(self) -> None:
        self.database.close()

    @property
    def is_saving(self) -> bool:
        """False from any trouble with the disk until a game has been saved again."""
        return not self.database.in_trouble

    def take_notices(self) -> list[str]:
        """Sentences that the player should see, each given once."""
        return self.database.take_notices()

    def save(self, profile: str, record: Record, game: Game) -> None:
        """Store the game as it now stands, or raise `GameTakenError` and write nothing."""
        with self.database.lock:
            now = _Held(self._new_stamp(), [_snapshot(hand) for hand in record.hands])
            if self.database.attempt(
                lambda db: self._write(db, profile, record, game, now), write=True
            ):
                self._held[record.id] = now
                self.database.saved()

    def waiting(self, profile: str) -> list[Summary]:
        """The games that can be resumed, in the order that `resume` takes them; a few at most."""
        found = self.database.attempt(lambda db: _waiting(db, profile))
        return self._summaries(found or ())

    def games(self, profile: str, limit: int | None = None) -> list[Summary]:
        """The last played first."""
        return self._summaries(self.database.read(lambda db: _latest(db, profile, "", limit)))

    def summary(self, game_id: str) -> Summary | None:
        """The stored game with this `Record.id`."""
        row = self.database.attempt(lambda db: rows.game_row(db, game_id))
        return next(iter(self._summaries([row] if row else [])), None)

    def resume(
        self,
        profile: str | None,
        id: str | None = None,
        check: Callable[[Record], None] = lambda _: None,
    ) -> tuple[str, Record]:
        """Take a game over: its profile, and its record with the Sitting.

        If `check` raises, the game stays with whichever window has it.
        """

        def load(db: Connection) -> tuple[str, Record, str]:
            row = _named(db, id) if id is not None else _last_waiting(db, whose)
            _check_waiting(row)
            query = "SELECT name FROM profiles WHERE number = ?"
            owner = db.execute(query, (row["profile"],)).fetchone()
            return owner["name"], rows.unpack_record(db, row), row["stamp"]

        def take(db: Connection) -> tuple[str, Record, str]:
            owner, record, _ = load(db)
            stamp = self._new_stamp()
            query = "UPDATE games SET stamp = ?, played = ? WHERE id = ?"
            db.execute(query, (stamp, time.time(), record.id))
            return owner, record, stamp

        with self.database.lock:
            whose = profile or self.known_profile()
            found = self.database.read(load)[1]  # so that a store that cannot be read is an error
            check(found)
            id = found.id
            taken = self.database.attempt(take, write=True)
            owner, record, stamp = taken or self.database.read(load)
            self._held[record.id] = _Held(stamp)
        return owner, record

    def find(self, profile: str | None, id_or_file: str | None, *, files: bool = True) -> Record:
        """A game's finished hands; by default, those of the last game that has any.

        `FILE#3` is the third game in a file. With `files=False`, no file is looked at.
        """
        if files and id_or_file is not None and names_file(id_or_file):
            from wopr.record.files import record_in_file

            return record_in_file(id_or_file, self.database.notify)
        if id_or_file is not None:
            return self.database.read(lambda db: self._finished(db, _named(db, id_or_file)))
        whose = self.known_profile() if profile is None else profile
        return self.database.read(lambda db: self._finished(db, self._last_played(db, whose)))

    def named(self, id: str) -> str:
        """The full id of the game with this id, or the only one whose id begins so."""
        return str(self.database.read(lambda db: _named(db, id))["id"])

    def delete(self, full_id: str) -> None:
        """Its review goes with it."""
        query = "DELETE FROM games WHERE id = ?"
        self.database.write(lambda db: db.execute(query, (full_id,)).rowcount)

    def records(self, profile: str) -> Iterator[Record]:
        """The finished hands of each of the profile's games, oldest first."""
        for game in reversed(self.games(profile)):
            try:
                yield self.find(profile, game.full_id, files=False)
            except (rows.DamagedGameError, _NoHandError) as error:
                self.database.notify(str(error))

    def _new_stamp(self) -> str:
        return f"{self._window} {next(self._writes)}"

    def _write(self, db: Connection, profile: str, record: Record, game: Game, now: _Held) -> bool:
        columns = rows.game_columns(record, game) | {"stamp": now.stamp, "played": time.time()}
        row, kept = rows.game_row(db, record.id), 0
        if row is None:
            seat = seat_of(profile, record.players)
            columns |= {"profile": made_profile(db, profile), "seat": seat}
            number = rows.insert_game(db, columns | {"tally": rows.pack_tally(record, seat)})
        else:
            number, kept = row["number"], self._hands_in_place(row, now)
            finished = finished_hands(game)
            if finished != row["finished_hands"] or kept < finished:
                columns["tally"] = rows.pack_tally(record, row["seat"])
            del columns["id"]
            rows.update_game(db, number, columns)
        rows.replace_hands(db, number, kept, [*map(pack_hand, record.hands[kept:])])
        return True

    def _hands_in_place(self, row: Row, now: _Held) -> int:
        """How many of the stored hands are still right, if the game is still this window's."""
        held = self._held.get(row["id"])
        if held and held.stamp == row["stamp"]:
            same = [old == new for old, new in zip(held.hands, now.hands, strict=False)]
            return [*same, False].index(False)
        if str(row["stamp"]).startswith(self._window):  # Ctrl-C came just after a commit
            return 0
        raise GameTakenError(
            f"Game {short_id(row['id'])} has been taken up in another window, and goes on there."
        )

    def _summaries(self, found: Iterable[Row]) -> list[Summary]:
        summaries = []
        for row in found:
            try:
                summaries.append(rows.unpack_summary(row))
            except rows.DamagedGameError as error:
                self.database.notify(str(error))
        return summaries

    def _last_played(self, db: Connection, profile: str) -> Row:
        newest = _latest(db, profile, "", 1)
        if not newest:
            raise WoprError(f"{profile} has no games yet. Play one with `wopr gin`.")
        (row,) = _latest(db, profile, "AND finished_hands > 0", 1) or newest
        if row["id"] != newest[0]["id"]:
            self.database.notify(
                f"Game {short_id(newest[0]['id'])} has no finished hand yet, "
                f"so this is game {short_id(row['id'])}."
            )
        return row

    def _finished(self, db: Connection, row: Row) -> Record:
        record, finished = rows.unpack_record(db, row), row["finished_hands"]
        game = short_id(record.id)
        if not finished:
            raise _NoHandError(
                f"Game {game} has no finished hand yet, and a hand in play is never shown."
            )
        if finished < len(record.hands):
            self.database.notify(
                f"Hand {finished + 1} of game {game} is still in play, and is left out: "
                "only finished hands are shown."
            )
        return replace(record, hands=record.hands[:finished], sitting=None)


class _NoHandError(WoprError):
    pass


def names_file(id_or_file: str) -> bool:
    return os.path.isfile(id_or_file) or not re.fullmatch(GAME_ID, tidy(id_or_file).lower() or "0")


def _snapshot(hand: HandRecord) -> object:
    # Knocks are equal whatever their spreads, and only a hand's last move can be one.
    spread = hand.moves[-1].melds if hand.moves else None
    return hand.deck, hand.secret, hand.cut, hand.moves[:], spread


def _latest(db: Connection, profile: str, condition: str, limit: int | None) -> list[Row]:
    return db.execute(
        f"SELECT * FROM games WHERE profile = {NUMBER_OF_PROFILE} {condition}"
        " ORDER BY played DESC, number DESC LIMIT ?",
        (profile.casefold(), -1 if limit is None else min(limit, 1 << 62)),
    ).fetchall()


def _named(db: Connection, typed: str) -> Row:
    """The game with this id, or the only one whose id begins so."""
    start, found = tidy(typed).lower(), list[Row]()
    if re.fullmatch(GAME_ID, start):
        query = "SELECT * FROM games WHERE id >= ? AND id < ? ORDER BY id LIMIT 4"
        found = db.execute(query, (start, start + "~")).fetchall()
    if not found:
        raise WoprError(
            f"There is no game {quoted(typed)}. `wopr games` lists them, or SAVED at WOPR's prompt."
        )
    if len(found) > 1 and found[0]["id"] != start:
        choices = ", ".join(row["id"] for row in found)
        raise WoprError(f"Several games begin with {start}, such as {choices}. Type more of it.")
    return found[0]


def _waiting(db: Connection, profile: str) -> list[Row]:
    """The last played first; but a deal that nobody has touched never hides a game in progress."""
    begun = _latest(db, profile, f"{_WAITING} AND {_BEGUN}", MOST_WAITING)
    return begun + _latest(db, profile, f"{_WAITING} AND NOT {_BEGUN}", MOST_WAITING - len(begun))


def _last_waiting(db: Connection, profile: str) -> Row:
    found = _waiting(db, profile)
    if not found:
        raise WoprError(f"No game is waiting for {profile}. Start one with `wopr gin`.")
    return found[0]


def _check_waiting(row: Row) -> None:
    game = short_id(row["id"])
    if row["state"] == "over":
        raise WoprError(f"Game {game} is over. See it again with `wopr replay {game}`.")
    if row["sitting"] is None:
        raise WoprError(
            f"Game {game} was imported, and a record never holds the cards to come. "
            "Resume it on the machine where it began."
        )
