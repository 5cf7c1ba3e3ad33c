"""The page of all events, and those that "My games" offers."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.lib.errors import Refused
from games.lib.locks import lock_in_order
from tests.access.world import undone
from tests.tournaments.running import end_round, field_of, opened, started
from tournaments import actions
from tournaments.events import lists, pages
from tournaments.models import Club, Tournament

pytestmark = pytest.mark.both_databases


def shelves(client, **query):
    page = client.get("/tournaments/", query)
    return {shelf.name: [event.name for event in shelf.events] for shelf in page.context["shelves"]}


@pytest.mark.slow
def test_each_tournament_is_on_its_shelf_for_those_who_may_see_it(client, ada, ben):
    end_round(started(ada, [ada, ben], name="Over", rounds=1))
    started(ada, [ada, ben], name="Running", rounds=1)
    actions.cancel(opened(ada, name="Off").pk, ada, "No time")
    opened(ben, name="Of Ben's club")
    Club.objects.filter(pk=opened(ada, name="Secret").club_id).update(is_members_only=True)
    Tournament.objects.filter(pk=opened(ada, name="Hidden").pk).update(is_hidden=True)
    opened(ada, name="Newest")

    assert shelves(client) == {"open": ["Newest", "Of Ben's club"], "running": ["Running"], "finished": ["Over"]}
    client.force_login(ben)
    assert shelves(client)["open"] == ["Of Ben's club", "Newest"]
    client.force_login(ada)
    assert shelves(client)["open"] == ["Newest", "Hidden", "Secret", "Of Ben's club"]
    assert all(words in client.get("/tournaments/").text for words in ("Round 1 of", "2 players", "You take part"))


@pytest.mark.slow
def test_pages_hold_each_event_once_at_a_fixed_cost(client, ada, ben, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(pages, "EVENTS_A_PAGE", 4)
    client.force_login(ben)
    opened(ada, name="Cup 0")
    counts = {}
    for path in ("/tournaments/", "/"):
        with CaptureQueriesContext(connection) as queries:
            client.get(path)
        counts[path] = len(queries)
    for number in range(1, 6):
        opened(ada, [ada], name=f"Cup {number}")

    for path, count in counts.items():
        with django_assert_num_queries(count):
            assert "Cup 2" in client.get(path).text
    assert shelves(client, open=2)["open"] == shelves(client, open=99)["open"] == ["Cup 1", "Cup 0"]
    assert 'href="?finished=x&amp;open=2#open"' in client.get("/tournaments/?finished=x").text


def test_my_games_offers_a_tournament_until_it_is_entered(client, ada, ben):
    path = f"/tournaments/{opened(ada).pk}/enter/"
    client.force_login(ben)
    assert f'action="{path}"' in client.get("/").text

    client.post(path)

    assert "Events that you can enter" not in client.get("/").text


def states():
    yesterday = timezone.now() - timedelta(days=1)
    for role in (None, "invited", "declined", "banned", "member"):
        for club in ({}, {"is_open": False}, {"is_members_only": True}, {"is_closed": True}):
            yield role, club, {}, None
    for terms in ({"entries_close_at": yesterday}, {"most_entries": 4}, {"status": "cancelled"}):
        yield "member", {}, terms, None
    for admission in (None, "chosen", "disqualified"):
        for is_restricted in (True, False):
            yield "member", {}, {"is_restricted": is_restricted}, admission
    for last_round in (1, 2, 3):
        yield None, {}, {"last_entry_round": last_round}, None


@pytest.mark.parametrize("make", [opened, started])
@pytest.mark.slow
def test_exactly_what_can_be_entered_is_offered(make, ada, ben, settings):
    settings.RATE_LIMITS = False
    tournament, outcomes = make(ada, field_of(4), last_entry_round=2), set()
    for role, club, terms, admission in states():
        with undone():
            lock_in_order(Tournament.objects.all())
            Tournament.objects.update(**terms)
            Club.objects.update(**club)
            if role:
                tournament.club.memberships.create(player=ben, role=role)
            if admission:
                tournament.admissions.create(player=ben, state=admission)
            is_offered = bool(lists.open_to(ben, timezone.now()))
            try:
                actions.enter(tournament.pk, ben)
                is_let_in = True
            except Refused:
                is_let_in = False
        # Someone who is not yet a member does not learn of a closed club's events, and a closed club holds none.
        is_kept_back = club.get("is_closed") or (club.get("is_members_only") and role != "member")
        assert is_offered == (is_let_in and not is_kept_back), (role, club, terms, admission)
        outcomes.add(is_offered)

    assert outcomes == {True, False}
