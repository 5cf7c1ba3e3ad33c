"""Stands between granian and the site in `web`, so that no thread waits for a client.

Under WSGI, granian has a thread read the request and write the response, with no timeout. Here the event loop does
both. The few threads, each with its database connection, only compute.
"""

import asyncio
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from zatre_site.serving import uploads
from zatre_site.serving.downloads import CHUNK_BYTES, Download

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

IN_MEMORY = 512 * 1024
"""A larger body goes to a temporary file."""
DOWNLOAD_TIMEOUT_SECONDS = 600
"""Behind a proxy the kernel buffers megabytes, and takes the next chunk only after the client has read a third."""
EVICTION_DELAY_SECONDS = 1
"""In a burst many transfers wait at once, but only briefly. Those complete within this delay."""


class Unfinished(Exception):
    def __init__(self, status: int, words: str) -> None:
        self.status, self.words = status, words


class ClientTimeouts:
    """The timeouts of transfers that wait for their client. Past `MOST_WAITING`, the oldest one is cut short."""

    def __init__(self, timeout_seconds: float) -> None:
        self._timeout_seconds = timeout_seconds
        self._timeouts: dict[asyncio.Timeout, None] = {}

    @asynccontextmanager
    async def limit_wait(self) -> AsyncIterator[None]:
        if len(self._timeouts) >= uploads.MOST_WAITING:
            oldest = next(iter(self._timeouts))
            del self._timeouts[oldest]
            if not oldest.expired():
                oldest.reschedule(asyncio.get_running_loop().time() + EVICTION_DELAY_SECONDS)
        async with asyncio.timeout(self._timeout_seconds) as timeout:
            self._timeouts[timeout] = None
            try:
                yield
            finally:
                self._timeouts.pop(timeout, None)


class Gateway:
    """An ASGI application."""

    def __init__(self, application: WSGIApplication, threads: int) -> None:
        self.application = application
        self.threads = ThreadPoolExecutor(threads, "web")
        self.upload_timeouts = ClientTimeouts(uploads.PATIENCE_SECONDS)
        self.download_timeouts = ClientTimeouts(DOWNLOAD_TIMEOUT_SECONDS)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = _environ(scope)
        with SpooledTemporaryFile(IN_MEMORY) as body:
            try:
                await self._read(environ, receive, body)
            except Unfinished as refusal:
                headers = [(b"content-type", b"text/plain"), (b"connection", b"close")]
                await send({"type": "http.response.start", "status": refusal.status, "headers": headers})
                await send(_body(refusal.words.encode()))
            else:
                await self._answer(environ, receive, send)

    async def _answer(self, environ: WSGIEnvironment, receive: Receive, send: Send) -> None:
        start, body = await asyncio.get_running_loop().run_in_executor(self.threads, self._run, environ)
        if isinstance(body, bytes):
            await send(start)
            await send(_body(body))
            return
        disconnection = asyncio.create_task(_until_gone(receive))
        try:
            await send(start)
            with suppress(TimeoutError):
                has_more = True
                while has_more and not disconnection.done():
                    chunk = await asyncio.wrap_future(body.read_chunk())
                    has_more = bool(chunk)
                    async with self.download_timeouts.limit_wait():
                        await send(_body(chunk, has_more=has_more))
        finally:
            disconnection.cancel()
            await asyncio.wrap_future(body.close())

    async def _read(self, environ: WSGIEnvironment, receive: Receive, body: IO[bytes]) -> None:
        stated = int(environ.get("CONTENT_LENGTH") or 0)
        is_chunked = bool(environ.pop("HTTP_TRANSFER_ENCODING", None))
        has_more = bool(stated) or is_chunked
        while has_more and max(stated, body.tell()) <= uploads.LARGEST_BODY:
            message = await self._receive(receive, is_partial=body.tell() not in (0, stated))
            if message["type"] != "http.request":
                raise Unfinished(400, "The request was cut short.\n")
            body.write(message.get("body", b""))
            has_more = message.get("more_body", False)
        if max(stated, body.tell()) > uploads.LARGEST_BODY:
            raise Unfinished(413, uploads.TOO_LARGE)
        if body.tell() < stated:
            raise Unfinished(400, "The request was cut short.\n")
        if is_chunked:
            environ["CONTENT_LENGTH"] = str(body.tell())
        body.seek(0)
        environ["wsgi.input"] = body

    async def _receive(self, receive: Receive, *, is_partial: bool) -> Message:
        """Only partial uploads are evicted. In a burst, complete requests also wait here, for their first message."""
        try:
            async with self.upload_timeouts.limit_wait() if is_partial else asyncio.timeout(uploads.PATIENCE_SECONDS):
                return await receive()
        except TimeoutError:
            raise Unfinished(408, "The rest of the request did not come. Please send it again.\n") from None

    def _run(self, environ: WSGIEnvironment) -> tuple[Message, bytes | Download]:
        """Return the start message and the body. Granian would hold a large body in memory without a timeout."""
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]], _error: Any = None, /) -> Any:
            start["status"] = int(status[:3])
            start["headers"] = [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers]

        body = self.application(environ, start_response)
        length = dict(start["headers"]).get(b"content-length")
        has_body = environ["REQUEST_METHOD"] != "HEAD" and start["status"] not in (204, 304)
        if has_body and length is None:
            return start, Download(body)
        if has_body and length and int(length) > CHUNK_BYTES:
            # A page or a static file costs nothing to read, and must not queue behind generated downloads.
            return start, Download(body, self.threads)
        try:
            return start, b"".join(body) if has_body else b""
        finally:
            if hasattr(body, "close"):
                body.close()


def _body(piece: bytes, *, has_more: bool = False) -> Message:
    return {"type": "http.response.body", "body": piece, "more_body": has_more}


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _environ(scope: Message) -> WSGIEnvironment:
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for name, value in scope["headers"]:
        # X_Forwarded_For would pass for X-Forwarded-For.
        if b"_" in name:
            continue
        key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        if key in ("CONTENT_TYPE", "CONTENT_LENGTH"):
            environ[key] = text
        elif (key := f"HTTP_{key}") in environ:
            environ[key] += ("; " if key == "HTTP_COOKIE" else ",") + text
        else:
            environ[key] = text
    return environ
