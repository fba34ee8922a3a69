import sqlite3
from contextlib import closing, contextmanager

import pytest

from wopr.store import database
from wopr.store.store import Store


@pytest.fixture
def window(tmp_path, monkeypatch):
    """Opens the store again, as another window would."""
    opened = []
    for name in ("HOME", "USERPROFILE"):  # where a game goes that cannot be saved
        monkeypatch.setenv(name, str(tmp_path))

    def open_store():
        opened.append(Store.open())
        return opened[-1]

    yield open_store
    for store in opened:
        store.close()


@pytest.fixture
def store(window):
    return window()


@pytest.fixture
def locked(home, monkeypatch):
    """`with locked():` keeps the store locked, as another program might."""
    monkeypatch.setattr(database, "PLAY_WAIT", 0.01)
    monkeypatch.setattr(database, "SHORT_WAIT", 0)

    @contextmanager
    def lock():
        with closing(sqlite3.connect(home / "wopr.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            yield

    return lock
