"""Files that are named on the command line."""

from collections.abc import Iterator
from pathlib import Path

from games.lib.errors import Refused


def read_file(name: str, limit: int) -> bytes:
    """Stops one byte past the limit, which is enough for the file's reader to refuse it."""
    try:
        with Path(name).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Refused("unreadable_file", f"Cannot read {name}: {error.strerror}.") from None


def read_lines(name: str, limit: int) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank, with their numbers, one at a time. It stops after one that is past the limit."""
    try:
        with Path(name).open("rb") as file:
            is_empty = True
            for number, line in enumerate(iter(lambda: file.readline(limit + 1), b""), 1):
                if line.strip():
                    is_empty = False
                    yield number, line
                if len(line) > limit:
                    break
    except OSError as error:
        raise Refused("unreadable_file", f"Cannot read {name}: {error.strerror}.") from None
    if is_empty:
        raise Refused("unreadable_file", f"{name} is empty.")
