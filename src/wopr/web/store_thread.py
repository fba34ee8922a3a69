"""The store, on a thread of its own. Saves that come together share one transaction."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple, TypeVar

from wopr.store.store import Save, Store
from wopr.store.tables import StoredTable

Outcome = TypeVar("Outcome")

_GATHER_SECONDS = 0.005  # on a busy server, since a transaction costs as much as several moves
_SAVES_A_CHECKPOINT = 250
_LOG_PAGES = 16_000  # far past those checkpoints, so that no move waits for the disk


class _Waiting(NamedTuple):
    save: Save | None
    change: Callable[[Connection], object] | None
    done: asyncio.Future[str]


class StoreThread:
    """`notify` hears what the store has to tell whoever runs the server."""

    def __init__(self, store: Store, notify: Callable[[str], None]) -> None:
        self._store, self._notify = store, notify
        self._thread = ThreadPoolExecutor(1, "store")
        self._checkpoints = ThreadPoolExecutor(1, "checkpoint")
        self._saves = 0  # since the last checkpoint
        store.database.log_pages = _LOG_PAGES
        self._waiting: list[_Waiting] = []
        self._saving: asyncio.Task[None] | None = None

    async def run(self, work: Callable[[Store], Outcome]) -> Outcome:
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._do, work)

    def _do(self, work: Callable[[Store], Outcome]) -> Outcome:
        try:
            return work(self._store)
        finally:
            self._tell_notices()

    def release(self, game_id: str) -> None:
        self._thread.submit(self._store.release, game_id)

    async def save(self, save: Save | None, table: StoredTable | None) -> str:
        """A game, its table, or both; what became of them is as `Store.save_many` says."""
        done: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        change = self._store.tables.change(table) if table else None
        self._waiting.append(_Waiting(save, change, done))
        self._saving = self._saving or asyncio.create_task(self._save_all())
        return await done

    async def _save_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                outcomes = await self.run(partial(_write, batch))
            except Exception as error:  # one bad game must not leave every table waiting
                self._notify(f"A move could not be saved: {error!r}")
                outcomes = ["unsaved"] * len(batch)
            for waiting, outcome in zip(batch, outcomes, strict=True):
                if not waiting.done.cancelled():
                    waiting.done.set_result(outcome)
            self._saves += len(batch)
            if self._saves >= _SAVES_A_CHECKPOINT:
                self._saves = 0
                self._checkpoints.submit(self._store.database.checkpoint)
            if len(batch) > 2:
                await asyncio.sleep(_GATHER_SECONDS)
        self._saving = None

    def close(self) -> None:
        self._thread.shutdown()
        self._checkpoints.shutdown(cancel_futures=True)
        self._store.close()
        self._tell_notices()

    def _tell_notices(self) -> None:
        for notice in self._store.take_notices():
            self._notify(notice)


def _write(batch: list[_Waiting], store: Store) -> list[str]:
    def change_tables(db: Connection) -> None:
        for waiting in batch:
            if waiting.change:
                waiting.change(db)

    saves = [waiting.save for waiting in batch if waiting.save]
    games = iter(store.save_many(saves, change_tables))
    tables = "stored" if store.is_saving else "unsaved"
    return [next(games) if waiting.save else tables for waiting in batch]
