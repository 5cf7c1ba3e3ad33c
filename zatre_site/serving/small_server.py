"""The web server of `up`: waitress, which reads a whole request before a thread gets it.

Waitress would make a thread wait until its client has read the response. Here its event loop sends a streamed body.
"""

import logging
import socket
import time
from collections.abc import Iterable
from concurrent.futures import Future
from functools import partial
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import WSGITask

from zatre_site.serving import uploads
from zatre_site.serving.downloads import Download

logger = logging.getLogger(__name__)

SEND_BUFFER_BYTES = 256 * 1024
"""The kernel's default grows to megabytes, all of which would be generated for a client that reads nothing."""
TASK_KEY = "zatre.waitress_task"


class Task(WSGITask):
    channel: Any
    may_send_body: bool
    download: Download | None = None

    def get_environment(self) -> Any:
        return {**super().get_environment(), TASK_KEY: self}

    def finish(self) -> None:
        if self.download:
            self.set_close_on_finish()
            self.channel.start_download(self)
            return
        super().finish()
        with self.channel.requests_lock:
            # With pipelined requests, unread responses would accumulate until waitress blocks this thread.
            if len(self.channel.requests) > 1 and self.channel.total_outbufs_len:
                self.close_on_finish = True


class Channel(HTTPChannel):
    task_class = Task
    download_task: Task | None = None
    next_chunk: Future[bytes] | None = None

    def __init__(self, server: Any, *args: Any, **kwargs: Any) -> None:
        # Left alone, waitress stops accepting at its limit, even if every connection is idle.
        waiting = [channel for channel in server.active_channels.values() if not channel.requests]
        if len(waiting) >= uploads.MOST_WAITING:
            min(waiting, key=lambda channel: channel.last_activity).handle_close()
        super().__init__(server, *args, **kwargs)

    def start_download(self, task: Task) -> None:
        """Runs on the request thread. The event loop takes over once `requests` is empty."""
        with self.outbuf_lock:
            self.download_task = task
            if self.connected and self.socket:
                self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
                task.write(b"")
            else:
                self._close_download()

    def writable(self) -> bool:
        if self.next_chunk and not self.next_chunk.done():
            # The client waits for the server, so it must not time out.
            self.last_activity = time.time()
            return False
        return super().writable()

    def handle_write(self) -> None:
        task = self.download_task
        if task is None or task.download is None or self.will_close:
            super().handle_write()
        elif self.requests:
            return  # The request thread is about to release the channel.
        elif self.total_outbufs_len:
            # To waitress the response is complete, so it would close the connection after this chunk.
            self.close_when_flushed = False
            super().handle_write()
            self.close_when_flushed = True
        elif self.next_chunk is None:
            self.next_chunk = task.download.read_chunk()
            self.next_chunk.add_done_callback(lambda _future: self.server.pull_trigger())
        else:
            future, self.next_chunk = self.next_chunk, None
            self._write_chunk(task, future)

    def handle_close(self) -> None:
        with self.outbuf_lock:
            super().handle_close()
            self._close_download()

    def _write_chunk(self, task: Task, future: Future[bytes]) -> None:
        if error := future.exception():
            logger.error("A download failed.", exc_info=error)
            self.handle_close()
        elif chunk := future.result():
            task.write(chunk)
        else:
            self._close_download()
            task.finish()

    def _close_download(self) -> None:
        task, self.download_task = self.download_task, None
        if task and task.download:
            task.download.close()
            task.download = None


def _defer_streamed_body(
    application: WSGIApplication, environ: WSGIEnvironment, start_response: StartResponse
) -> Iterable[bytes]:
    """Call `application`, and pass a body without a `Content-Length` to the channel instead of returning it."""
    task: Task = environ.pop(TASK_KEY)
    body = application(environ, start_response)
    if task.content_length is not None or not task.may_send_body:
        return body
    task.download = Download(body)
    return ()


def create(application: WSGIApplication, listening: socket.socket, threads: int) -> Any:
    server: Any = create_server(
        partial(_defer_streamed_body, application),
        sockets=[listening],
        threads=threads,
        ident="Zatre",
        # Django decides whether to trust a proxy's headers, so waitress must pass them on.
        clear_untrusted_proxy_headers=False,
        # select() fails once the process has over 1,024 files open.
        asyncore_use_poll=True,
        # The rest is for requests that are whole, and wait for a thread.
        connection_limit=uploads.MOST_WAITING + 100,
        channel_timeout=uploads.PATIENCE_SECONDS,
        cleanup_interval=1,
        max_request_header_size=uploads.MAX_HEADER_BYTES,
        max_request_body_size=uploads.LARGEST_BODY + 1,
    )
    server.channel_class = Channel
    return server
