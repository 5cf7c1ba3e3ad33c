"""The file: gzipped lines of JSON.

The first line is the heading. Each table is an object followed by one array a row. The last line counts the rows.
"""

import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from django.core.management import CommandError

FORMAT = "zatre-backup"
VERSION = 1
LONGEST_LINE = 64 * 1024**2
"""The longest row is a mail of 10 MB."""
NEWER = "This backup was made by a newer release of Zatre. Upgrade to that release, and restore it then."


@dataclass(frozen=True)
class Heading:
    made_at: str
    migrations: list[list[str]]
    secret_key: str
    """Empty if the operator set the key, and so keeps it."""
    key_digest: str
    sender: str


@dataclass(frozen=True)
class Table:
    model: str
    columns: list[str]
    last_id: int | None
    """May belong to a deleted row. Signed links name rows by id, so no id may be given out twice."""


Row = list[Any]


def line(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


def read_heading(path: Path) -> Heading:
    with _opened(path) as file:
        try:
            first = json.loads(file.readline(LONGEST_LINE))
        except gzip.BadGzipFile, ValueError:
            first = None
        if not isinstance(first, dict) or first.pop("format", None) != FORMAT:
            raise CommandError(f"{path} is not a backup of Zatre.")
        if first.pop("version", None) > VERSION:
            raise CommandError(NEWER)
        return Heading(**first)


def read_contents(path: Path) -> Iterator[Table | Row]:
    """Only a reader who gets to the end knows that the file is whole: gzip's checksum is there."""
    with _opened(path) as file:
        file.readline(LONGEST_LINE)
        rows, table = count(), None
        while (item := json.loads(file.readline(LONGEST_LINE))) is not None:
            if isinstance(item, list) and table and len(item) == len(table.columns):
                next(rows)
                yield item
            elif "model" in item:
                yield (table := Table(**item))
            elif item == {"rows": next(rows)} and not file.read(1):
                return
            else:
                break
        raise EOFError


@contextmanager
def _opened(path: Path) -> Iterator[gzip.GzipFile]:
    try:
        with gzip.open(path) as file:
            yield file
    except gzip.BadGzipFile, zlib.error, EOFError, ValueError, TypeError, RecursionError:
        raise CommandError(f"{path} is damaged or cut short. Nothing was changed.") from None
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
