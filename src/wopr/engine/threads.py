"""Our matrices are too small for BLAS's threads, which on a busy machine slow them many times."""

from __future__ import annotations

from contextlib import ContextDecorator

import numpy  # noqa: F401 (it loads the BLAS that is looked for below)
from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

_LIBRARIES = ThreadpoolController().select(user_api="blas").lib_controllers


class OneThread(ContextDecorator):
    """For a block or a function. The rest of the program keeps its own setting."""

    def __enter__(self) -> None:
        # threadpoolctl's own context asks each library for much more, and costs as much as a move.
        self._before = [(one, count) for one in _LIBRARIES if (count := one.num_threads) > 1]
        for library, _ in self._before:
            library.set_num_threads(1)

    def __exit__(self, *_: object) -> None:
        for library, count in self._before:
            library.set_num_threads(count)

    def _recreate_cm(self) -> OneThread:
        return OneThread()  # so that a decorated function may run on several threads
