"""Submits a hidden player's handle, name and address to every input, and compares with a site that lacks them.

Inputs are discovered from the routes, their pages' forms, the API's schema and the registered mail commands, so new
ones are covered too. The comparison runs for those that look the submitted value up.
"""

import re
from dataclasses import dataclass, field
from functools import partial
from html.parser import HTMLParser

import pytest
import time_machine
from allauth.account.models import EmailAddress
from django.db import connection
from django.utils import timezone

from games import hooks
from games.inbox.parsing.commands import read_command
from games.inbox.replies import Reply, obey
from games.lib.errors import Refused
from games.players.accounts import add_player
from games.players.models import Player
from tests.access.forms import filled_in
from tests.access.test_routes import BOOKKEEPING, text_of
from tests.access.world import OWNER, VISITOR, path_to, routes, undone
from tournaments.clubs.actions import found_club

pytestmark = pytest.mark.slow

HANDLE, NAME, ADDRESS = "Gerda52", "Gerda Schäfer", "gs@hidden.example"
ACCOUNT_TABLES = re.compile("players_player|account_emailaddress")
SEARCH_TERM = re.compile(r"gerda|hidden\.example", re.IGNORECASE)
COMPOUND_VALUES = (f"{NAME} <{ADDRESS}>", f"{HANDLE}, Rita <rita@example.org>", f"{ADDRESS}, {NAME} <{ADDRESS}>")
DEFAULT_VALUES = {
    **dict.fromkeys(["password", "password1"], "a-long-secret"),
    **{"username": "Newcomer", "email": "newcomer@example.org", "division": 1},
}
NEW_HANDLE_INPUTS = {
    "post /accounts/signup/ username",
    "post /settings/ username",
    "post /clubs/home-club/offline/ name",
    "post /api/v1/clubs/{slug}/members name",
}
"""These create a handle, which must be unique."""
KNOWN_LOOKUPS = {
    "get /players/<str:name>/",
    "get /archive/ player",
    "post /games/new/ opponents",
    "post /clubs/home-club/invite/ people",
    "post /accounts/login/code/ email",
    "post /api/v1/games opponents",
    "mail turn challenge",
}
"""One or two of each kind, so that the test fails if discovery breaks."""


@dataclass
class Outcome:
    response: str
    """Without CSRF tokens and ids."""
    written_tables: set
    lookup_sql: str = field(compare=False)
    """The statements on accounts that have the submitted value as a parameter."""


@dataclass
class Form:
    method: str
    action: str
    values: dict = field(default_factory=dict)
    text_fields: list = field(default_factory=list)


class FormParser(HTMLParser):
    """A field is a text field if it is typed in, or if its value is one of `handles`."""

    def __init__(self, path, handles):
        super().__init__()
        self.path, self.handles, self.forms, self.select_name = path, handles, [], None

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name, value = self.select_name if tag == "option" else attributes.get("name"), attributes.get("value") or ""
        if tag == "form":
            action = attributes.get("action", "").partition("#")[0] or self.path
            self.forms.append(Form(attributes.get("method", "get"), action))
        elif tag == "select":
            self.select_name = name
        elif name and tag in ("input", "textarea", "option", "button"):
            form, input_type = self.forms[-1], attributes.get("type", "text")
            is_typed = tag in ("input", "textarea") and input_type in ("text", "search", "email")
            if is_typed or value in self.handles:
                form.text_fields.append(name)
            if "checked" in attributes or "selected" in attributes:
                form.values[name] = attributes.get("value", "on")
            elif input_type not in ("checkbox", "radio"):
                form.values.setdefault(name, value)


def send_request(world, role, method, path, data=None):
    response = world.ask(role, method, path, data, follow=True)
    assert response.status_code < 500, (method, path, data)
    return f"{response.status_code} {text_of(response)}"


def submit_field(world, role, method, path, values, name, value, *, is_list=False):
    return send_request(world, role, method, path, values | {name: [value] if is_list else value})


def request_path(world, pattern, parameter, value):
    return send_request(world, OWNER, "get", path_to(pattern, world.arguments | {parameter: value}))


def run_command(player, mail, template, value):
    if (command := read_command(template.format(value))) is None:
        return "no command"
    last_mail_id = player.mails.latest("pk").pk
    try:
        obey(command.name, Reply(player, mail, timezone.now(), command.argument))
    except Refused as refusal:
        return refusal.message
    return str(list(player.mails.filter(pk__gt=last_mail_id).order_by("pk").values_list("notice", "facts")))


def discover_page_inputs(world):
    """Yield a label and a function that submits a value, as do the next two generators."""
    defaults = filled_in(world) | DEFAULT_VALUES
    handles = set(Player.objects.values_list("username", flat=True))
    yield "get /archive/names/ q", partial(submit_field, world, OWNER, "get", "/archive/names/", {}, "q")
    for route, pattern in routes():
        if route == "admin" or route.startswith("api:"):
            continue
        for parameter in set(re.findall(r"<(?:str:)?(\w+)>", pattern)) - {"key"}:
            yield f"get /{pattern}", partial(request_path, world, pattern, parameter)
        path = path_to(pattern, world.arguments)
        for role in (OWNER, VISITOR) if route.startswith("account_") else (OWNER,):
            parser = FormParser(path, handles)
            with undone():
                parser.feed(text_of(world.ask(role, "get", path)))
            for form in parser.forms:
                is_post = form.method == "post"
                values = {
                    name: value or defaults.get(name, "") if is_post else value for name, value in form.values.items()
                }
                for name in form.text_fields:
                    label = " ".join(filter(None, [form.method, form.action, values.get("act"), name]))
                    yield label, partial(submit_field, world, role, form.method, form.action, values, name)


def discover_api_inputs(world):
    schema, defaults = world.client.get("/api/v1/openapi.json").json(), filled_in(world) | DEFAULT_VALUES
    for route, methods in schema["paths"].items():
        if "requestBody" not in methods.get("post", {}):
            continue
        model = methods["post"]["requestBody"]["content"]["application/json"]["schema"]
        if "$ref" in model:
            model = schema["components"]["schemas"][model["$ref"].rpartition("/")[2]]
        path = route.format_map(world.arguments)
        values = {name: value for name, value in defaults.items() if name in model["properties"]}
        for name, field_schema in model["properties"].items():
            if "'string'" in str(field_schema) and not re.search("'enum'|'date-time'", str(field_schema)):
                is_list = "'array'" in str(field_schema)
                submit = partial(submit_field, world, OWNER, "post", path, values, name, is_list=is_list)
                yield f"post {route} {name}", submit


def discover_mail_inputs(world):
    """Covers each command that accepts a handle as its argument."""
    owner = world.players[OWNER]
    for command in hooks.mail_commands:
        mail = owner.mails.filter(notice__in=command.in_reply_to or ["turn"]).first()
        templates = [f"{command.name} {{}}", f"{command.name}: {{}}"]
        templates = [template for template in templates if read_command(template.format(HANDLE))]
        if mail and templates:
            yield f"mail {mail.notice} {command.name}", partial(run_command, owner, mail, templates[0])


def record_submission(submit, value):
    statements = []

    def record_statement(execute, sql, parameters, *details):
        statements.append((sql, str(parameters)))
        return execute(sql, parameters, *details)

    with undone(), connection.execute_wrapper(record_statement):
        response = submit(value)
    writes = (re.match(r'(?:INSERT|UPDATE|DELETE).*?"(\w+)"', sql) for sql, _ in statements)
    # An address is invited either way, but only an unknown one creates a guest.
    written_tables = set() if ADDRESS in value else {write[1] for write in writes if write} - set(BOOKKEEPING)
    lookups = [sql for sql, parameters in statements if ACCOUNT_TABLES.search(sql) and SEARCH_TERM.search(parameters)]
    return Outcome(re.sub(r'value="\w{64}"|\d+', "", response), written_tables, "".join(lookups))


def record_lookups(submit):
    """Return the outcome of each value that `submit` looks up."""
    outcomes = {value: record_submission(submit, value) for value in (HANDLE, ADDRESS)}
    if outcomes[HANDLE].lookup_sql:
        outcomes[NAME] = record_submission(submit, NAME)
    if 'guest_address" =' in outcomes[ADDRESS].lookup_sql:
        outcomes |= {value: record_submission(submit, value) for value in COMPOUND_VALUES}
    return {value: outcome for value, outcome in outcomes.items() if outcome.lookup_sql}


def test_no_input_distinguishes_a_hidden_player_from_an_unknown_one(world, deal_from):
    hidden_player = add_player(HANDLE, ADDRESS)
    Player.objects.filter(pk=hidden_player.pk).update(display_name=NAME)
    found_club(hidden_player, "Inner Circle", members_only=True)
    deal_from("0" * 64)

    with time_machine.travel(timezone.now(), tick=False):
        inputs = dict([*discover_page_inputs(world), *discover_api_inputs(world), *discover_mail_inputs(world)])
        outcomes = {label: record_lookups(inputs[label]) for label in inputs.keys() - NEW_HANDLE_INPUTS}
        other_identity = {"username": "Other", "handle_key": "other", "display_name": "", "email": "o@example.org"}
        Player.objects.filter(pk=hidden_player.pk).update(**other_identity)
        EmailAddress.objects.filter(user=hidden_player).update(email=other_identity["email"])
        leaks = [
            (label, value)
            for label, outcome_by_value in outcomes.items()
            for value, outcome in outcome_by_value.items()
            if outcome != record_submission(inputs[label], value)
        ]

    assert sorted(leaks) == []
    assert {label for label, outcome_by_value in outcomes.items() if outcome_by_value} >= KNOWN_LOOKUPS
