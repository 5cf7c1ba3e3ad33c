"""A database or a broker that is away is no fault in our code, so it gets a line in the log and no traceback."""

import logging

from games.lib.text import one_line

# No state comes from a server that is gone. Class 08 is a failed connection, and 57P a server that stops or starts.
LOST_CONNECTION = ("08", "57P")
LOST_BROKER = {"redis.exceptions.ConnectionError", "redis.exceptions.TimeoutError", "kombu.exceptions.OperationalError"}


def shorten(record: logging.LogRecord) -> bool:
    """A logging filter."""
    error = record.exc_info[1] if record.exc_info else None
    while error:
        if name := _absent(error):
            record.msg, record.args = "%s does not answer. %s", (name, one_line(str(error)))
            record.exc_info = record.exc_text = None
            break
        error = error.__cause__ or error.__context__
    return True


def _absent(error: BaseException) -> str:
    """By name, so that a site without PostgreSQL and Redis need not load their drivers."""
    kinds = {f"{kind.__module__}.{kind.__name__}" for kind in type(error).__mro__}
    if "psycopg.OperationalError" in kinds and (getattr(error, "sqlstate", "") or "08").startswith(LOST_CONNECTION):
        return "The database"
    return "Redis" if kinds & LOST_BROKER else ""
