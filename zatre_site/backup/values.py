"""A column's value as JSON, and back. Django's own serializers cut times to the millisecond."""

import re
from base64 import b64decode, b64encode
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper

_MICROSECOND = timedelta(microseconds=1)
_NOT_IN_POSTGRESQL = re.compile("[\0\ud800-\udfff]")


def written(value: object) -> object:
    match value:
        case date() | time():
            return value.isoformat()
        case timedelta():
            return value // _MICROSECOND
        case bytes() | memoryview():
            return b64encode(value).decode()
        case Decimal() | UUID():
            return str(value)
    return value


def stored(field: models.Field[Any, Any], value: Any, database: BaseDatabaseWrapper) -> Any:
    """As a parameter of an INSERT."""
    if value is None and field.null:
        return None
    if isinstance(field, models.DurationField):
        value *= _MICROSECOND
    elif isinstance(field, models.BinaryField):
        value = b64decode(value)
    else:
        value = field.to_python(_mended(value) if database.vendor == "postgresql" else value)
    return field.get_db_prep_value(value, database)


def _mended(value: Any) -> Any:
    """SQLite takes characters that PostgreSQL refuses, and one of them must not stop a move between the two."""
    match value:
        case str():
            return _NOT_IN_POSTGRESQL.sub("\ufffd", value)
        case list():
            return [_mended(item) for item in value]
        case dict():
            return {_mended(key): _mended(item) for key, item in value.items()}
    return value
