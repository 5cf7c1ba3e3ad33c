"""Tells a fault of the machine, which any mail would have met, from one that belongs to the mail."""

import errno
import sqlite3

from django.db import InterfaceError, OperationalError

_POSTGRES = ("08", "25006", "25P03", "28", "3D", "40", "53", "55", "57", "58")
"""The starts of SQLSTATEs: no connection, read-only, a deadlock, no room, a busy lock, a shutdown, a bad disk."""
_SQLITE = {
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL, sqlite3.SQLITE_READONLY),
    *(sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN),
}
_SYSTEM = {errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EIO, errno.EMFILE, errno.ENFILE}


def is_machines_fault(error: BaseException) -> bool:
    """Django keeps the driver's error, which has the code, as the cause of its own."""
    cause = error.__cause__
    if state := getattr(cause, "sqlstate", None):
        return bool(state.startswith(_POSTGRES))
    if code := getattr(cause, "sqlite_errorcode", None):
        return code & 0xFF in _SQLITE
    if isinstance(error, OperationalError | InterfaceError) or (isinstance(error, OSError) and error.errno in _SYSTEM):
        return True
    return cause is not None and is_machines_fault(cause)
