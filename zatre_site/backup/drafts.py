"""Writing a file so that it appears whole or not at all, and a killed writer leaves nothing for long."""

import glob
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

if sys.platform != "win32":
    import fcntl

PRIVATE = 0o600
OPEN_FILES = Path("/proc/self/fd")


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Only its owner can read the file. Where the system allows it, the draft has no name until it is whole."""
    _remove_abandoned(path)
    draft = path.with_name(f".zatre-{secrets.token_hex(8)}.part")
    unnamed = _open_unnamed(path.parent)
    handle = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, PRIVATE) if unnamed is None else unnamed
    try:
        with os.fdopen(handle, "wb") as file:
            with suppress(OSError):
                _lock(file)
            yield file
            file.flush()
            os.fsync(handle)
            if unnamed is not None:
                # Only when it is given a descriptor does Python ask for the link in /proc to be followed.
                os.link(OPEN_FILES / str(handle), draft, src_dir_fd=handle)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _open_unnamed(folder: Path) -> int | None:
    """None unless this is Linux, and the folder's file system can do it."""
    if hasattr(os, "O_TMPFILE") and OPEN_FILES.is_dir():
        with suppress(OSError):
            return os.open(folder, os.O_WRONLY | os.O_TMPFILE, PRIVATE)
    return None


def _remove_abandoned(path: Path) -> None:
    """The second pattern is how earlier releases named a draft."""
    for pattern in (".zatre-*.part", f".{glob.escape(path.name)}.????????.part"):
        for draft in path.parent.glob(pattern):
            with suppress(OSError):
                with draft.open("r+b") as file:
                    _lock(file)
                draft.unlink()


def _lock(draft: IO[bytes]) -> None:
    """Raises `OSError` while the draft's writer lives. Windows needs no lock, because it deletes no open file."""
    if sys.platform != "win32":
        fcntl.flock(draft, fcntl.LOCK_EX | fcntl.LOCK_NB)
