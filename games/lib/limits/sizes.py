"""The size limits of a request's content. They apply before any form or schema reads it."""

from collections.abc import Callable, Iterable
from typing import Any

from django.utils.translation import gettext as _

from games.lib.errors import Refused

MAX_BODY_BYTES = 5 * 1024**2 // 2
"""Without uploaded files."""
MAX_STRING_LENGTH = 10_000
MAX_ITEM_COUNT = 2_000
"""Of one JSON array or object. A tournament can have this many entries."""
MAX_JSON_VALUE_COUNT = 10_000
MAX_FORM_LENGTH = 200_000
"""Characters in all names and values of a form or a query string, apart from its long fields."""
MAX_VERSION_LENGTH = 150_000
"""Of the hidden field `version`, which can hold a digest for each entrant."""
MAX_NAME_LENGTH = 100
"""Of a field's name as an error message shows it."""

type View = Callable[..., Any]


def accept_long_fields[V: View](**max_lengths: int) -> Callable[[V], V]:
    """Decorate a view whose form has fields that may be longer than `MAX_STRING_LENGTH`.

    Allow more than the form's own limit, whose error keeps what was typed.
    """

    def decorate(view: V) -> V:
        vars(view)["max_field_lengths"] = max_lengths
        return view

    return decorate


def get_long_fields(view: View) -> dict[str, int]:
    return {"version": MAX_VERSION_LENGTH, **getattr(view, "max_field_lengths", {})}


def check_form_size(fields: Iterable[tuple[str, list[str]]], long_fields: dict[str, int]) -> None:
    """Raise `Refused` if one of `fields`, or their sum, is too long."""
    total_length = 0
    for name, values in fields:
        for value in values:
            _check_length(name, value, long_fields.get(name, MAX_STRING_LENGTH))
        if len(values) > 1 or name not in long_fields:
            total_length += len(name) + sum(map(len, values))
    if total_length > MAX_FORM_LENGTH:
        raise Refused("invalid", _("A form may hold at most {limit} characters in all.").format(limit=MAX_FORM_LENGTH))


def check_json_value_count(body: bytes) -> None:
    """Raise `Refused` before parsing, because a parsed body takes up to 30 times the memory.

    Each nested value follows one of the counted characters. Those inside strings count too.
    """
    if sum(map(body.count, b",[{")) > MAX_JSON_VALUE_COUNT:
        message = _("A request may hold at most {limit} values, and a list or an object at most {item_limit}.")
        raise Refused("invalid", message.format(limit=MAX_JSON_VALUE_COUNT, item_limit=MAX_ITEM_COUNT))


def check_json_size(value: object, name: str = "body") -> None:
    """Raise `Refused` if a string, an array or an object in `value` is too long. `name` is its nearest key."""
    if isinstance(value, str):
        _check_length(name, value, MAX_STRING_LENGTH)
    elif isinstance(value, list | dict):
        if len(value) > MAX_ITEM_COUNT:
            message = _("“{name}” may hold at most {limit} items.")
            raise Refused("invalid", message.format(name=name[:MAX_NAME_LENGTH], limit=MAX_ITEM_COUNT))
        for item in value:
            check_json_size(item, name)
            if isinstance(value, dict):
                check_json_size(value[item], item)


def _check_length(name: str, text: str, limit: int) -> None:
    if len(text) > limit:
        message = _("“{name}” may hold at most {limit} characters.")
        raise Refused("invalid", message.format(name=name[:MAX_NAME_LENGTH], limit=limit))
