"""One line a record on standard error, with no secret in it."""

import logging
from collections.abc import Iterator, Mapping
from copy import copy
from pathlib import PurePath
from traceback import walk_tb
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from games.lib.redaction import describe, redact
from games.lib.text import one_line
from zatre_site.monitoring import lost_connections

LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")


def configuration(level: str) -> dict[str, Any]:
    if (level := level.upper()) not in LEVELS:
        raise ImproperlyConfigured(f"Set ZATRE_LOG_LEVEL to one of {', '.join(LEVELS)}, not “{level}”.")
    # At their lowest levels, libraries write out whole mails and queries.
    libraries = "INFO" if level == "DEBUG" else level
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"line": {"()": "zatre_site.monitoring.logs.SafeLine"}},
        "handlers": {
            "stderr": {"class": "logging.StreamHandler", "formatter": "line", "filters": [lost_connections.shorten]},
            "null": {"class": "logging.NullHandler"},
        },
        "root": {"handlers": ["stderr"], "level": libraries},
        "loggers": {
            **{name: {"level": level} for name in ("games", "tournaments", "zatre_site")},
            **{name: {"level": "ERROR"} for name in ("django.request", "waitress.queue", "mail.log")},
            # vobject logs each line of a contact that it skips.
            "vobject": {"handlers": ["null"], "propagate": False},
            # Django's own handlers would pass the formatter by.
            **{name: {"level": libraries, "handlers": [], "propagate": True} for name in ("django", "django.server")},
        },
    }


class SafeLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        parts = [redact(_message(record, error)), *_trace(error)]
        return one_line(f"{self.formatTime(record)} {record.levelname} {record.name}: {' | '.join(parts)}")


def _message(record: logging.LogRecord, error: BaseException | None) -> str:
    def safe(value: object) -> object:
        if isinstance(value, BaseException):
            return describe(value)
        return describe(error) if error and value in (repr(error), str(error)) else value

    record = copy(record)
    record.msg = safe(record.msg)
    if isinstance(record.args, Mapping):
        # Celery passes the error as text that it has formatted itself.
        record.args = {key: safe(error if error and key == "exc" else value) for key, value in record.args.items()}
    elif record.args:
        record.args = tuple(map(safe, record.args))
    try:
        return record.getMessage()
    except TypeError, ValueError, KeyError:
        # Left to itself, logging would print the arguments unfiltered.
        return str(record.msg)


def _trace(error: BaseException | None) -> Iterator[str]:
    """The error and its causes, each with the calls that led to it."""
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        calls = (
            f"{'/'.join(PurePath(frame.f_code.co_filename).parts[-3:])}:{line} {frame.f_code.co_name}"
            for frame, line in walk_tb(error.__traceback__)
        )
        yield f"{describe(error)} (Traceback: {' > '.join(calls)})"
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
