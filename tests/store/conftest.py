import pytest

from wopr.store.store import Store


@pytest.fixture
def window():
    """Opens the store again, as another window would."""
    opened = []

    def open_store():
        opened.append(Store.open())
        return opened[-1]

    yield open_store
    for store in opened:
        store.close()


@pytest.fixture
def store(window):
    return window()
