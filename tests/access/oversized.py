"""The largest requests for each form and each API schema, for `test_sizes` and the benchmark `request_sizes`."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape
from typing import Any
from urllib.parse import urlencode

from django.urls import resolve

from games.lib.limits.sizes import (
    MAX_BODY_BYTES,
    MAX_ITEM_COUNT,
    MAX_JSON_VALUE_COUNT,
    MAX_STRING_LENGTH,
    get_long_fields,
)
from tests.access.forms import filled_in
from tests.access.world import OWNER, VISITOR, path_to, routes, undone


@dataclass(frozen=True)
class Input:
    """One field of a form or of a JSON body, with usual values for the others."""

    role: str
    method: str
    path: str
    name: str
    other_values: dict[str, Any]

    @property
    def max_length(self) -> int:
        long_fields = get_long_fields(resolve(self.path.partition("?")[0]).func) if self.method == "post" else {}
        return long_fields.get(self.name, MAX_STRING_LENGTH)

    def send_value(self, world: Any, value: object) -> Any:
        values = self.other_values | {self.name: value}
        with undone():
            if self.path.startswith("/api/"):
                return world.ask(self.role, self.method, self.path, json.dumps(values, separators=(",", ":")))
            if self.method == "get":
                return world.ask(self.role, "get", self.path, values)
            body = urlencode(values, doseq=True, safe='"')
            return world.ask(self.role, "post", self.path, body, content_type="application/x-www-form-urlencoded")


def find_request_schemas(document: dict[str, Any]) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Yield the route, the method and the JSON schema of each request body in the OpenAPI `document`."""
    for route, operations in document["paths"].items():
        for method, operation in operations.items():
            for content in operation.get("requestBody", {}).get("content", {}).values():
                name = content["schema"].get("$ref", "").rpartition("/")[2]
                yield route, method, document["components"]["schemas"][name] if name else content["schema"]


def find_api_inputs(world: Any) -> Iterator[Input]:
    usual_values = filled_in(world)
    for route, method, schema in find_request_schemas(world.client.get("/api/v1/openapi.json").json()):
        for name in schema["properties"]:
            yield Input(OWNER, method, route.format_map(world.arguments), name, usual_values)


def find_form_inputs(world: Any) -> Iterator[Input]:
    """Yield each field of each form on the owner's pages, and on a visitor's account pages."""
    usual_values, seen = filled_in(world), set()
    pages = [(OWNER, pattern) for name, pattern in routes() if name != "admin" and not pattern.startswith("api/")]
    for role, pattern in [*pages, *((VISITOR, pattern) for _role, pattern in pages if pattern.startswith("accounts/"))]:
        path = path_to(pattern, world.arguments)
        with undone():
            page = world.ask(role, "get", path).getvalue().decode(errors="replace")
        for tag, content in re.findall(r"<form([^>]*)>(.*?)</form>", page, re.S):
            action = unescape("".join(re.findall(r'action="([^"#]*)', tag))) or path
            presets = dict(re.findall(r' name="(\w+)"[^>]* value="([^"]*)"', content))
            for name in sorted(set(re.findall(r' name="(\w+)"', content)) - {"csrfmiddlewaretoken"}):
                if (key := (action, presets.get("act"), name)) not in seen:
                    seen.add(key)
                    # Without the token, no request counts as the repeat of an earlier one.
                    values = usual_values | presets | {"csrfmiddlewaretoken": ""}
                    yield Input(role, "post" if 'method="post"' in tag else "get", action, name, values)


def build_worst_json_values() -> dict[str, object]:
    """Values at each limit, which reach the schema, and past it, up to the size of a body."""
    byte_count = MAX_BODY_BYTES - 2_000
    return {
        "a body of numbers": [0] * (byte_count // 2),
        "a body of empty lists": [[]] * (byte_count // 3),
        "a body of one string": "x" * byte_count,
        "the most values": [[{}] * MAX_ITEM_COUNT] * (MAX_JSON_VALUE_COUNT // (2 * MAX_ITEM_COUNT)),
        "the longest list of invalid items": [{}] * MAX_ITEM_COUNT,
        "the longest list of names": [f"{number:1200}" for number in range(MAX_ITEM_COUNT)],
        "the largest object": {f"{number:1200}": [] for number in range(MAX_ITEM_COUNT)},
        "the longest string": "ﷺ" * MAX_STRING_LENGTH,
    }


def build_worst_form_values(max_length: int) -> dict[str, object]:
    """A quotation mark is six times as long in HTML, and “ﷺ” 18 times as long in NFKC."""
    return {
        "a body of one string": '"' * (MAX_BODY_BYTES - 20_000),
        "the longest string": '"' * max_length,
        "the longest ligatures": "ﷺ" * min(max_length, MAX_BODY_BYTES // 10),
        "the longest number": "9" * max_length,
        "the most values": [f"{number:80}" for number in range(MAX_ITEM_COUNT)],
    }
