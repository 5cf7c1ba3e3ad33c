"""A response body that is generated only as fast as its client reads, so that no thread waits for a client."""

from collections.abc import Iterable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from threading import Lock

CHUNK_BYTES = 32 * 1024

_shared_executor = ThreadPoolExecutor(1, "downloads")
"""All downloads of a process share one thread, chunk by chunk, and so leave the request threads free."""


class Download:
    """`body` is a WSGI iterable. It must hold no database cursor across a `yield`: others use the same connection."""

    def __init__(self, body: Iterable[bytes], executor: Executor = _shared_executor) -> None:
        self._body, self._iterator = body, iter(body)
        self._executor = executor
        self._buffer = bytearray()
        self._lock = Lock()

    def read_chunk(self) -> Future[bytes]:
        """Return a future of the next `CHUNK_BYTES` or fewer. The chunk is empty at the end of the body."""
        return self._executor.submit(self._read_chunk)

    def close(self) -> Future[None]:
        return self._executor.submit(self._close)

    def _read_chunk(self) -> bytes:
        with self._lock:
            while len(self._buffer) < CHUNK_BYTES and (data := next(self._iterator, None)) is not None:
                self._buffer += data
            chunk = bytes(self._buffer[:CHUNK_BYTES])
            del self._buffer[:CHUNK_BYTES]
            return chunk

    def _close(self) -> None:
        with self._lock:
            if hasattr(self._body, "close"):
                self._body.close()
