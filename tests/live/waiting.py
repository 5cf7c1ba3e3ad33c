"""Waiting for other processes, whose clocks a test cannot control."""

import secrets
import socket
import time
from collections.abc import Callable
from contextlib import suppress


def eventually[T](look: Callable[[], T | None], what: str, seconds: float = 60) -> T:
    """Polls less and less often, because a poll of the site competes for the CPU with the work that it waits for."""
    give_up, interval = time.monotonic() + seconds, 0.02
    while not (found := look()):
        assert time.monotonic() < give_up, f"Waited {seconds} s in vain for {what}."
        time.sleep(interval)
        interval = min(1.3 * interval, 0.5)
    return found


def free_port() -> int:
    """From below the range that outgoing connections use, one of which could take it before its server starts."""
    while True:
        port = 10_000 + secrets.randbelow(22_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
