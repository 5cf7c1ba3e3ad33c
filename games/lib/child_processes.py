"""Long pure computations, away from the site's own interpreter."""

import multiprocessing
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import ClassVar, cast


class Child:
    """A process that starts with its first job and ends with its parent, however that ends."""

    is_wanted: ClassVar[bool] = False
    """True in a process that serves pages. A worker with a process of its own computes itself."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._pipe: Connection | None = None

    def compute[T](self, job: Callable[[], T]) -> T:
        """The job and its result must be picklable."""
        if not self.is_wanted:
            return job()
        with self._turn:
            pipe, self._pipe = self._pipe or _start(), None
            pipe.send(job)
            result, error = pipe.recv()
            # Kept only after an answer, so that a child that has died is replaced.
            self._pipe = pipe
        if error:
            raise error
        return cast(T, result)


def _start() -> Connection:
    ours, theirs = multiprocessing.Pipe()
    multiprocessing.get_context("spawn").Process(target=_serve, args=(theirs,), daemon=True).start()
    theirs.close()
    return ours


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, ConnectionError):
        while job := pipe.recv():
            try:
                pipe.send((job(), None))
            except Exception as error:
                pipe.send((None, error))
