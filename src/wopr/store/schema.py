"""The tables of the store. docs/formats.md describes them."""

VERSION = 1
APPLICATION_ID = int.from_bytes(b"WOPR")

# A store's tables are checked against this very text, so even its spacing is fixed.
TABLES = (
    """CREATE TABLE profiles (
        number INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        folded TEXT NOT NULL UNIQUE,
        used INTEGER NOT NULL DEFAULT 0
    )""",
    """CREATE TABLE settings (
        profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
        key TEXT NOT NULL,
        value TEXT NOT NULL,
        PRIMARY KEY (profile, key)
    )""",
    """CREATE TABLE games (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
        seat INTEGER,
        started TEXT NOT NULL,
        rules TEXT NOT NULL,
        players TEXT NOT NULL,
        roles TEXT NOT NULL,
        assisted TEXT NOT NULL,
        state TEXT NOT NULL,
        finished_hands INTEGER NOT NULL,
        scores TEXT NOT NULL,
        winner INTEGER,
        tally TEXT NOT NULL,
        played REAL NOT NULL,
        stamp TEXT NOT NULL,
        sitting TEXT
    )""",
    "CREATE INDEX games_played ON games (profile, played)",
    "CREATE INDEX games_waiting ON games (profile, played) WHERE state = 'waiting'",
    """CREATE TABLE hands (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        deck TEXT NOT NULL,
        secret TEXT,
        cut TEXT NOT NULL,
        moves TEXT NOT NULL,
        PRIMARY KEY (game, number)
    )""",
    """CREATE TABLE reviews (
        game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        decisions INTEGER NOT NULL,
        cost REAL NOT NULL,
        habits TEXT NOT NULL
    )""",
    """CREATE TABLE drills (
        profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
        key TEXT NOT NULL,
        position TEXT NOT NULL,
        due TEXT NOT NULL,
        interval INTEGER NOT NULL,
        PRIMARY KEY (profile, key)
    )""",
)
MARKS = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)
