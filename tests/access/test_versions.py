"""Every form on an organiser's or staff's page carries a version that its view checks, unless it only adds."""

from http import HTTPStatus
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import resolve, reverse

from games.players.models import Player
from tests.access.table import MAY
from tests.access.world import OPPONENT, OWNER, RIVAL, path_to, routes, undone
from tests.forms import parse_forms
from tests.tournaments.evenings import type_round
from tests.tournaments.friendly import route_arguments
from tests.tournaments.leagues import running as leagues
from tests.tournaments.matches.sides import Side, started
from tests.tournaments.running import opened
from tests.tournaments.running import started as start_tournament
from tests.tournaments.solos import solo
from tournaments.matches import proposals
from tournaments.models import Club

ADDITIVE_FORMS = {
    # Each creates something new.
    "new_tournament",
    "new_league",
    "new_match",
    "new_single_game",
    # Each adds people, and changes nobody who is there.
    "invite_to_club",
    "import_roster",
    "confirm_roster",
    "offline_members",
    # A request never changes, and its first answer deletes it.
    "answer_join_request",
    "organise enter",
    "organise_league enter",
    # Each sends a message.
    "write_to_members",
    "organise announce",
    "organise_league announce",
}
PLAYER_ROUTES = {"game_cancel", "delete_import", "revoke_token", "puzzle", "puzzle_preview", "answer_merge"}
"""Only the owner may use these, but as a player."""
STAFF_ROUTES = {"edit_imprint", "edit_privacy", "edit_terms"}
ORGANISER_ROUTES = STAFF_ROUTES | {
    name
    for name, roles in MAY.items()
    if roles == {OWNER} and not name.startswith("api:") and name not in PLAYER_ROUTES
}


def iterate_pages(world):
    """Yield the path of each organiser's page, and of the further states in which a page has other forms."""
    owner, opponent, rival = (world.players[role] for role in (OWNER, OPPONENT, RIVAL))
    waiting = {"tournament_id": opened(owner).pk}
    special = {
        **route_arguments(owner, opponent),
        **dict.fromkeys(["table_notes", "type_totals"], world.typed_table),
        "correct_result": {"game_id": world.games["sealed"].pk},
        "change_terms": waiting,
    }
    for name, pattern in routes():
        if name in {*ORGANISER_ROUTES, "match"}:
            yield path_to(pattern, world.arguments | special.get(name, {}))
    for tournament_id in (waiting["tournament_id"], world.in_review, solo(owner, [owner], repeats="week").pk):
        yield reverse("organise", args=[tournament_id])
    yield reverse("organise_league", args=[leagues.opened(owner).pk])
    evening = start_tournament(owner, [owner, opponent, rival], venue="table", rounds=2)
    yield reverse("desk", args=[evening.pk])
    type_round(evening, owner)
    yield reverse("desk", args=[evening.pk])
    home, away = (Club.objects.get(slug=slug) for slug in (world.arguments["slug"], "rival-club"))
    match = started(Side(home, owner, [owner]), Side(away, rival, [rival]), boards=1)
    proposals.propose(match.pk, rival, away.slug, "draw", "Agreed", 1)
    yield match.get_absolute_url()


def assert_outdated_version_is_refused(world, form):
    buttons = {"answer_proposal": {"agree": ""}, "club_member": {"act": "remove"}}
    data = form.values | {"version": "outdated", "csrfmiddlewaretoken": ""} | buttons.get(get_route_name(form), {})
    with undone(), CaptureQueriesContext(connection) as queries:
        response = world.ask(OWNER, "post", form.action, data, follow=True)
        writes = [query["sql"] for query in queries if query["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]
    assert "Nothing was saved, because something has changed" in response.text, form.action
    assert not writes, form.action


def get_route_name(form):
    return resolve(urlsplit(form.action).path).url_name


@pytest.mark.slow
def test_every_organisers_form_has_a_checked_version_or_only_adds(world):
    Player.objects.filter(pk=world.players[OWNER].pk).update(is_staff=True)
    versioned, unversioned = set(), set()
    for path in iterate_pages(world):
        for form in parse_forms(world.ask(OWNER, "get", path)):
            if form.method != "post" or get_route_name(form) not in ORGANISER_ROUTES:
                continue
            name = " ".join([get_route_name(form), *form.values.get("act", [])])
            if "version" not in form.values:
                unversioned.add(name)
            elif name not in versioned:
                versioned.add(name)
                assert_outdated_version_is_refused(world, form)

    assert unversioned <= ADDITIVE_FORMS
    assert not versioned & ADDITIVE_FORMS
    # A form that none of the pages above shows must not go unchecked.
    unseen = ORGANISER_ROUTES - {name.split()[0] for name in versioned | ADDITIVE_FORMS}
    for name, pattern in routes():
        if name in unseen:
            response = world.ask(OWNER, "post", path_to(pattern, world.arguments))
            assert response.status_code == HTTPStatus.METHOD_NOT_ALLOWED, name
