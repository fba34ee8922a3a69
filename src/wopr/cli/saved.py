"""What the commands for saved games share."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from wopr.text.names import printable

if TYPE_CHECKING:
    from wopr.store.store import Store


@contextmanager
def opened_store() -> Iterator[Store]:
    """The store for one command. Its notices go to standard error at the end."""
    from wopr.store.store import Store

    store = Store.open()
    try:
        yield store
    finally:
        store.close()
        for notice in store.take_notices():
            remark(notice)


def remark(sentence: str) -> None:
    print(printable(sentence), file=sys.stderr)


def several(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
