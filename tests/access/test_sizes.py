"""Every list, object, string and error message is bounded, in each API schema and each form."""

import re
from hashlib import sha256
from itertools import cycle

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from games.lib.errors import MAX_MESSAGE_LENGTH, Refused
from games.lib.limits.sizes import (
    MAX_BODY_BYTES,
    MAX_FORM_LENGTH,
    MAX_ITEM_COUNT,
    MAX_JSON_VALUE_COUNT,
    MAX_STRING_LENGTH,
)
from games.players.handles import LONGEST_HANDLE
from tests.access.oversized import find_api_inputs, find_form_inputs, find_request_schemas
from tests.access.world import path_to, routes
from tests.api.conftest import call  # noqa: F401
from tournaments.clubs.actions import found_club
from tournaments.entrants import MOST_ENTRIES

LIMIT_KEYWORDS = {"string": "maxLength", "array": "maxItems", "object": "maxProperties"}


def find_unbounded_schemas(node):
    if isinstance(node, dict):
        if (keyword := LIMIT_KEYWORDS.get(str(node.get("type")))) and keyword not in node:
            yield node
        node = list(node.values())
    for child in node if isinstance(node, list) else []:
        yield from find_unbounded_schemas(child)


def test_the_openapi_document_states_a_limit_for_each_input(client, db):
    schemas = [schema for *_route, schema in find_request_schemas(client.get("/api/v1/openapi.json").json())]

    assert list(find_unbounded_schemas(schemas)) == []
    assert len(schemas) > 10


@pytest.mark.slow
def test_each_input_is_refused_past_its_limit(world):
    """One test for the API and the forms, because building the world is the slow part."""
    api_inputs, form_inputs = list(find_api_inputs(world)), list(find_form_inputs(world))
    oversized_values = [
        ("x" * (MAX_STRING_LENGTH + 1), f"{MAX_STRING_LENGTH} characters"),
        ([0] * (MAX_ITEM_COUNT + 1), f"{MAX_ITEM_COUNT} items"),
        (dict.fromkeys(range(MAX_ITEM_COUNT + 1)), f"{MAX_ITEM_COUNT} items"),
    ]
    for api_input, (value, limit) in zip(api_inputs, cycle(oversized_values)):
        response = api_input.send_value(world, value)
        expected = {"code": "invalid", "message": f"“{api_input.name}” may hold at most {limit}."}
        assert (response.status_code, response.json()) == (422, expected), api_input.path
    for form_input in {(each.path, each.method, each.max_length): each for each in form_inputs}.values():
        if form_input.max_length < MAX_BODY_BYTES:
            response = form_input.send_value(world, "x" * (form_input.max_length + 1))
            assert f"at most {form_input.max_length} characters" in response.text, form_input.path
    assert min(len(api_inputs), len(form_inputs)) > 50


@pytest.mark.parametrize("route", ["play", "play_sheet", "unsubscribe"])
def test_forms_without_a_csrf_token_are_bounded_too(client, db, route):
    response = client.post(path_to(dict(routes())[route], {}), {"move": "x" * (MAX_STRING_LENGTH + 1)})

    assert f"“move” may hold at most {MAX_STRING_LENGTH} characters." in response.text


@pytest.mark.parametrize(
    ("opponents", "expected"),
    [
        ([0] * 1_200_000, f"at most {MAX_JSON_VALUE_COUNT} values"),
        ([0] * MAX_ITEM_COUNT, f"opponents.9: Input should be a valid string. And {MAX_ITEM_COUNT - 10} more."),
        (["x" * MAX_BODY_BYTES], f"at most {MAX_BODY_BYTES} bytes"),
    ],
    ids=["values", "faults", "bytes"],
)
def test_a_huge_challenge_gets_a_short_error(call, ada, settings, opponents, expected):  # noqa: F811
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 1024**2  # As with a mail provider's webhook.
    body = f'{{"rules":"card","opponents":{opponents}}}'.replace(" ", "").replace("'", '"')

    response = call(ada, "POST", "/games", body)

    assert response.status_code in (400, 422)
    assert expected in response.json()["message"]
    assert len(response.content) < 1000


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"login": [""] * 2501}, "at most 2500 fields"),
        ({"login": ["x" * MAX_STRING_LENGTH] * 21}, f"at most {MAX_FORM_LENGTH} characters in all"),
        ({"x" * 900 + str(number): "" for number in range(300)}, f"at most {MAX_FORM_LENGTH} characters in all"),
        ({"login": "x" * (MAX_BODY_BYTES + 1)}, f"at most {MAX_BODY_BYTES} bytes"),
        ({"file": [SimpleUploadedFile("a", b"")] * 101}, "at most 100 files"),
    ],
    ids=["fields", "values", "names", "bytes", "files"],
)
def test_a_huge_form_gets_an_error_that_names_the_limit(client, db, fields, expected):
    response = client.post("/accounts/login/", fields)

    assert response.status_code in (400, 422)
    assert expected in response.text


def test_a_full_tournament_fits_the_limits(call, client, ada):  # noqa: F811
    names = [f"{number:ø>{LONGEST_HANDLE}}" for number in range(MOST_ENTRIES)]
    body = {"club": "none", "name": "Open", "rules": "card", "rounds": 1, "chosen": names}

    assert call(ada, "POST", "/tournaments", body).json()["code"] == "no_club"
    assert client.post("/accounts/login/", {"chosen": names, "version": "x" * 21 * MOST_ENTRIES}).status_code == 200


@pytest.mark.slow
def test_the_preview_of_a_large_roster_can_be_changed_and_confirmed(client, ada):
    club = found_club(ada, "Kiel")
    rows = "".join(f"Anna Berg,{sha256(b'%d' % number).hexdigest()[:60]}@example.org\n" for number in range(300))
    client.force_login(ada)
    path = reverse("import_roster", args=[club.slug])
    preview = client.post(path, {"file": SimpleUploadedFile("members.csv", f"Name,Email\n{rows}".encode())})
    fields = dict(re.findall(r'name="(sheets|people)" value="([^"]*)"', preview.text))
    assert min(len(fields["sheets"]), len(fields["people"])) > MAX_STRING_LENGTH

    assert client.post(path, {"sheets": fields["sheets"]}).status_code == 200
    client.post(reverse("confirm_roster", args=[club.slug]), {"people": fields["people"]})
    assert club.imports.count() == 1


def test_a_long_error_message_keeps_its_ends():
    message = Refused("unknown", f"Nobody is called “{'x' * MAX_STRING_LENGTH}” here.").message

    assert len(message) <= MAX_MESSAGE_LENGTH
    assert (message[:19], message[-8:]) == ("Nobody is called “x", "x” here.")
