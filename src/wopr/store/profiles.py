"""Profiles and their settings."""

import json
from contextlib import suppress
from sqlite3 import Connection

from wopr.core.errors import WoprError, did_you_mean, quoted
from wopr.core.rules import Rules
from wopr.store import rows
from wopr.store.counts import seat_of
from wopr.store.database import Database
from wopr.text.names import clean_name

DEFAULT_PROFILE = "PLAYER"
NUMBER_OF_PROFILE = "(SELECT number FROM profiles WHERE folded = ?)"
_HOUSE_RULES = "house_rules"


class Profiles:
    """The part of a `Store` that knows who is playing."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._unsaved: dict[tuple[str, str], str | None] = {}

    def profile(self, name: str | None = None) -> str:
        """The profile to play as, made if it is new; by default, the last one used."""
        wanted = None if name is None else clean_name(name)
        return (
            self.database.attempt(lambda db: _use(db, wanted), write=True)
            or self.database.attempt(lambda db: _spelling(db, wanted))
            or wanted
            or DEFAULT_PROFILE
        )

    def use_profile(self, name: str) -> str:
        """Like `profile`, but a choice that cannot be saved is an error."""
        return self.database.write(lambda db: _use(db, clean_name(name)))

    def known_profile(self, name: str | None = None) -> str:
        """Like `profile`, for commands that only read: a new name is an error."""
        return self.database.read(
            lambda db: _spelling(db, None) if name is None else _known(db, name)
        )

    def profiles(self) -> dict[str, int]:
        """Each profile with its number of games, the last one used first."""
        query = (
            "SELECT name, (SELECT count(*) FROM games WHERE profile = profiles.number)"
            " FROM profiles ORDER BY used DESC, number"
        )
        return self.database.read(lambda db: dict(db.execute(query)))

    def rename_profile(self, name: str, new_name: str) -> str:
        """Its games stay its own, and their records keep the names that they were played under."""
        new = clean_name(new_name)

        def rename(db: Connection) -> str:
            old = _known(db, name)
            if old.casefold() != new.casefold() and new.casefold() in _names(db):
                raise WoprError(f"There is a profile {quoted(new)} already. Choose another name.")
            db.execute(
                "UPDATE profiles SET name = ?, folded = ? WHERE folded = ?",
                (new, new.casefold(), old.casefold()),
            )
            _claim_seats(db, new)
            return new

        return self.database.write(rename)

    def delete_profile(self, name: str) -> None:
        """Its games, settings, reviews and drills go with it."""
        query = "DELETE FROM profiles WHERE folded = ?"
        self.database.write(lambda db: db.execute(query, (_known(db, name).casefold(),)).rowcount)

    def setting(self, profile: str, key: str) -> str | None:
        which = profile.casefold(), key
        if which in self._unsaved:
            return self._unsaved[which]
        query = f"SELECT value FROM settings WHERE profile = {NUMBER_OF_PROFILE} AND key = ?"
        row = self.database.attempt(lambda db: db.execute(query, which).fetchone())
        try:
            return None if row is None else str(json.loads(row["value"]))
        except (ValueError, TypeError):
            return None

    def set_setting(self, profile: str, key: str, value: str | None) -> None:
        """None forgets it. If it cannot be saved, it holds until this window closes."""

        def change(db: Connection) -> bool:
            which = made_profile(db, profile), key
            db.execute("DELETE FROM settings WHERE profile = ? AND key = ?", which)
            if value is not None:
                db.execute("INSERT INTO settings VALUES (?, ?, ?)", (*which, json.dumps(value)))
            return True

        self._unsaved[profile.casefold(), key] = value
        if self.database.attempt(change, write=True):
            self._unsaved.pop((profile.casefold(), key), None)

    def house_rules(self, profile: str) -> Rules | None:
        packed = self.setting(profile, _HOUSE_RULES)
        try:
            return None if packed is None else rows.unpack_rules(packed)
        except (ValueError, TypeError):
            self.database.notify("Your house rules are damaged in the store. Set them again.")
            return None

    def set_house_rules(self, profile: str, rules: Rules | None) -> None:
        self.set_setting(profile, _HOUSE_RULES, None if rules is None else rows.pack_rules(rules))


def made_profile(db: Connection, name: str) -> int:
    """The number of this profile, which is made if it is new."""
    folded = name.casefold()
    db.execute("INSERT OR IGNORE INTO profiles (name, folded) VALUES (?, ?)", (name, folded))
    return int(db.execute(f"SELECT {NUMBER_OF_PROFILE}", (folded,)).fetchone()[0])


def _claim_seats(db: Connection, name: str) -> None:
    """Games that had no seat under the old name may have one under the new."""
    query = f"SELECT * FROM games WHERE profile = {NUMBER_OF_PROFILE} AND seat IS NULL"
    for row in db.execute(query, (name.casefold(),)).fetchall():
        with suppress(rows.DamagedGameError):
            seat = seat_of(name, rows.unpack_summary(row).players)
            if seat is not None:
                rows.recount(db, row["id"], seat)


def _use(db: Connection, name: str | None) -> str:
    found = _spelling(db, name)
    query = "UPDATE profiles SET used = (SELECT max(used) + 1 FROM profiles) WHERE number = ?"
    db.execute(query, (made_profile(db, found),))
    return found


def _names(db: Connection) -> dict[str, str]:
    found = db.execute("SELECT folded, name FROM profiles ORDER BY used DESC, number")
    return {folded: str(name) for folded, name in found}


def _spelling(db: Connection, name: str | None) -> str:
    names = _names(db)
    if name is None:
        return next(iter(names.values()), DEFAULT_PROFILE)
    return names.get(name.casefold(), name)


def _known(db: Connection, name: str) -> str:
    names, wanted = _names(db), clean_name(name)
    if wanted.casefold() not in names:
        way_out = did_you_mean(wanted, names.values()) if names else "Play a game to make one."
        raise WoprError(f"There is no profile {quoted(wanted)}. {way_out}")
    return names[wanted.casefold()]
