import pytest

from wopr.store.store import Store


@pytest.fixture
def store():
    opened = Store.open()
    yield opened
    opened.close()


@pytest.fixture
def stored(store):
    """Saves a record under Ann."""

    def save(record):
        store.save(store.profile("Ann"), record, record.replayed())
        return record

    return save
