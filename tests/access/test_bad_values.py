"""What no database can hold is refused. PostgreSQL is the stricter of the two."""

import json
import re
from html import unescape
from urllib.parse import quote

import pytest

from tests.access.forms import filled_in
from tests.access.world import OWNER, VISITOR, path_to, routes, undone

pytestmark = pytest.mark.slow

HUGE = "9" * 30
PAGES = [(name, pattern) for name, pattern in routes() if name != "admin" and not pattern.startswith("api/")]


def status(world, *request, role=OWNER, **options):
    with undone():
        return world.ask(role, *request, **options).status_code


def test_in_a_path(world):
    answers = {
        (pattern, name, value): status(world, method, path_to(pattern, world.arguments | {name: value}))
        for route, pattern in routes()
        for name in re.findall(r"<(?:\w+:)?(\w+)>", pattern if route != "admin" else "")
        for value in ([HUGE, 2**63 - 1] if f"int:{name}" in pattern else ["a%00b"])
        for method in (["get", "post"] if value == 2**63 - 1 else ["get"])
    }

    assert {case: code for case, code in answers.items() if code >= 500} == {}
    assert {code for case, code in answers.items() if case[2] != 2**63 - 1} == {404}


@pytest.mark.parametrize("role", [VISITOR, OWNER])
def test_nul_and_surrogates_in_forms_and_queries(world, role):
    for path in ("/accounts/login/", "/archive/", "/clubs/new/"):
        assert status(world, "get", f"{path}?name=a%00b", role=role) == 422
        assert status(world, "post", path, {"name": "a\0b"}, role=role) == 422
        # UTF-8 cannot carry half a pair, but a request may name another charset.
        assert (
            status(world, "get", f"{path}?name={quote('+2AA-')}", role=role, CONTENT_TYPE="text/plain; charset=utf-7")
            == 422
        )


@pytest.mark.both_databases
def test_huge_numbers_in_each_field_of_each_form(world):
    usual, asked, failed = filled_in(world), set(), []
    for _name, pattern in PAGES:
        path = path_to(pattern, world.arguments)
        with undone():
            page = world.ask(OWNER, "get", path).getvalue().decode(errors="replace")
        for tag, inside in re.findall(r"<form([^>]*)>(.*?)</form>", page, re.S):
            action = unescape("".join(re.findall(r'action="([^"#]*)', tag))) or path
            method = "post" if 'method="post"' in tag else "get"
            names = set(re.findall(r' name="(\w+)"', inside)) - {"csrfmiddlewaretoken"}
            preset = dict(re.findall(r' name="(\w+)"[^>]* value="([^"]*)"', inside))
            for name in names | ({"page", "before", "after"} if method == "get" else set()):
                if (action, preset.get("act"), name) not in asked:
                    asked.add((action, preset.get("act"), name))
                    if status(world, method, action, usual | preset | {name: HUGE}) >= 500:
                        failed.append((action, name))

    assert failed == []
    assert len(asked) > 50


@pytest.mark.both_databases
def test_in_each_field_of_the_api(world):
    schema, usual, answers = world.client.get("/api/v1/openapi.json").json(), filled_in(world), {}
    for route, methods in schema["paths"].items():
        post, path = methods.get("post", {}), route.format_map(world.arguments)
        for parameter in post.get("parameters", []):
            if parameter["in"] == "query":
                answers[path, parameter["name"], HUGE] = status(world, "post", f"{path}?{parameter['name']}={HUGE}")
        if "requestBody" not in post:
            continue
        model = post["requestBody"]["content"]["application/json"]["schema"]
        if "$ref" in model:
            model = schema["components"]["schemas"][model["$ref"].rpartition("/")[2]]
        for name in model["properties"]:
            for value in (
                '"a\\u0000"',
                '["\\ud800"]',
                '"\\ud800"',
                HUGE,
                f"-{HUGE}",
                f"[{HUGE}, 1]",
                "1e999",
                "NaN",
                "9" * 400,
            ):
                body = json.dumps(usual | {name: "@"}).replace('"@"', value)
                answers[path, name, value[:30]] = status(world, "post", path, body)

    assert {case: code for case, code in answers.items() if not 400 <= code < 500} == {}
    assert len(answers) > 200
