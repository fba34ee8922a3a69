"""An ordered map of pure tasks over this process, local processes or a Dask cluster."""

from __future__ import annotations

import logging
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any, Self, TypeVar

from wopr._loader import BLAS_THREADS
from wopr.core.errors import WoprError, quoted

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

MOST_TRIES = 3
SECONDS_TO_LEAVE = 300  # a farewell may be several bots saving what they learned
TASKS_A_WORKER = 4  # in flight: enough to ride out a slow task, and no more
_KILLS_WORKERS = "The same task has killed its worker again and again. Is memory running out?"


def all_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """Use it in a `with`, and call `map` as often as you like. One job runs in this process.

    `farewell` is called in every worker at the end, even in one that is in the middle of a task.
    """

    def __init__(
        self,
        jobs: int | None = None,
        scheduler: str | None = None,
        farewell: Callable[[], None] | None = None,
    ) -> None:
        self._jobs = jobs or all_cores()
        self._farewell = farewell
        self._client = None if scheduler is None else _connect(scheduler)
        self._crew: list[_Worker] = []
        # BLAS reads these as it loads, which in a new process may be before any code of ours runs.
        self._environment = {name: os.environ.get(name) for name in BLAS_THREADS}
        os.environ.update(dict.fromkeys(BLAS_THREADS, "1"))

    @property
    def count(self) -> int:
        """How many tasks run at once."""
        return self._jobs if self._client is None else sum(self._client.nthreads().values()) or 1

    def map(self, work: Callable[[Task], Outcome], tasks: Iterable[Task]) -> Iterator[Outcome]:
        """`work(task)` for each task, in order. Tasks are drawn only as there is room for them.

        `work`, the tasks and the outcomes must pickle. A task is run again if its worker dies.
        """
        if self._client is not None:
            return self._on_cluster(self._client, work, iter(tasks))
        return map(work, tasks) if self._jobs == 1 else self._on_crew(work, iter(tasks))

    def _on_crew(self, work: Callable[[Task], Outcome], tasks: Iterator[Task]) -> Iterator[Outcome]:
        self._dismiss([worker for worker in self._crew if worker.slip])  # left by an earlier map
        slips: deque[_Slip] = deque()
        while True:
            while len(slips) < TASKS_A_WORKER * self._jobs and len(self._busy()) < self._jobs:
                try:
                    slips.append(_Slip(work, next(tasks)))
                except StopIteration:
                    break
                self._hand_out(slips[-1])
            if not slips:
                return
            if slips[0].answer is None:
                self._collect()
                continue
            outcome, error = slips.popleft().answer or (None, None)
            if error is not None:
                raise error
            yield outcome  # type: ignore[misc]

    def _busy(self) -> dict[Any, _Worker]:
        return {worker.line: worker for worker in self._crew if worker.slip}

    def _hand_out(self, slip: _Slip) -> None:
        worker = next((worker for worker in self._crew if not worker.slip), None)
        if worker is None:
            worker = _hire(self._farewell)
            self._crew.append(worker)
        worker.slip = slip
        slip.tries += 1
        with suppress(ConnectionError):  # a dead worker is found out by `_collect`
            worker.line.send((slip.work, slip.task))

    def _collect(self) -> None:
        busy = self._busy()
        for line in wait(list(busy)):
            worker = busy[line]
            slip, worker.slip = worker.slip, None
            assert slip is not None
            try:
                slip.answer = worker.line.recv()
            except (EOFError, OSError):
                self._dismiss([worker])
                if slip.tries == MOST_TRIES:
                    raise WoprError(_KILLS_WORKERS) from None
                self._hand_out(slip)

    def _dismiss(self, workers: list[_Worker]) -> None:
        for worker in workers:
            self._crew.remove(worker)
            worker.leash.close()
        for worker in workers:
            worker.process.join(SECONDS_TO_LEAVE)
            worker.process.kill()
            worker.process.join()
            worker.line.close()

    def _on_cluster(
        self, client: Any, work: Callable[[Task], Outcome], tasks: Iterator[Task]
    ) -> Iterator[Outcome]:
        from concurrent.futures import CancelledError

        from distributed import KilledWorker
        from distributed.comm.core import CommClosedError

        futures: deque[Any] = deque()
        try:
            for task in tasks:
                futures.append(client.submit(_Slip(work, task).run, pure=False))
                while len(futures) >= TASKS_A_WORKER * self.count:
                    yield futures.popleft().result()
            while futures:
                yield futures.popleft().result()
        except KilledWorker:
            raise WoprError(_KILLS_WORKERS) from None
        except (CancelledError, CommClosedError):
            raise WoprError("The Dask scheduler has gone away.") from None

    def close(self) -> None:
        self._dismiss(list(self._crew))
        if self._client is not None:
            if self._farewell and self._client.status == "running":
                with suppress(OSError):
                    self._client.run(self._farewell, on_error="ignore")
            self._client.close()
        elif self._farewell:
            self._farewell()
        for name, value in self._environment.items():
            os.environ.pop(name, None)
            if value is not None:
                os.environ[name] = value

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


@dataclass
class _Slip:
    """A task, and in time its outcome or its error."""

    work: Callable[[Any], Any]
    task: Any
    tries: int = 0
    answer: tuple[Any, Exception | None] | None = None

    def run(self) -> Any:
        return self.work(self.task)


@dataclass
class _Worker:
    process: BaseProcess
    line: Connection
    leash: Connection  # the worker ends when this closes, as it does if we are killed
    slip: _Slip | None = None


def _hire(farewell: Callable[[], None] | None) -> _Worker:
    context = multiprocessing.get_context("spawn")
    line, far_line = context.Pipe()
    far_leash, leash = context.Pipe(duplex=False)
    process = context.Process(target=_serve, args=(far_line, far_leash, farewell), daemon=True)
    with _deaf_to_ctrl_c():
        process.start()
    far_line.close()
    far_leash.close()
    return _Worker(process, line, leash)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process started inside this ignores Ctrl-C even while it starts up."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _serve(line: Connection, leash: Connection, farewell: Callable[[], None] | None) -> None:
    def leave() -> None:
        wait([leash])
        try:
            if farewell:
                farewell()
        finally:
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    leaving = threading.Thread(target=leave, daemon=True)
    leaving.start()
    with suppress(EOFError, ConnectionError):
        while True:
            work, task = line.recv()
            answer: tuple[Any, Exception | None]
            try:
                answer = work(task), None
            except Exception as error:
                error.add_note(f"In a worker:\n{traceback.format_exc()}")
                answer = None, error
            line.send(answer)
    leaving.join()


def _connect(address: str) -> Any:
    from distributed import Client
    from distributed.comm.addressing import get_address_host_port

    for name in "distributed", "distributed.client":  # its failures reach us as errors anyway
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        get_address_host_port(address)  # a Client that is given no real address cannot be closed
        client: Any = Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError):
        raise WoprError(
            f"No Dask scheduler answers at {quoted(address)}. Start one with `dask scheduler`, "
            "and give the address that it prints, such as tcp://127.0.0.1:8786."
        ) from None
    if not client.nthreads():
        print(f"Waiting for a worker. Start one: dask worker {address}", file=sys.stderr)
    return client
