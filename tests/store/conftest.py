import pytest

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
