"""A match is one event, in one order with the others."""

import pytest

from tests.tournaments.events.test_pages import shelves
from tests.tournaments.running import advanced, end_round, opened
from tournaments.clubs.actions import found_club
from tournaments.matches.challenges import call_off, challenge
from tournaments.matches.line_ups import name_line_up
from tournaments.matches.terms import Terms
from tournaments.models import Club, Tournament

NOTHING = {"open": [], "running": [], "finished": []}


@pytest.fixture
def match(ada, ben):
    return challenge(found_club(ada, "North"), ada, found_club(ben, "South").slug, Terms(1))


def start(match, ada, ben):
    name_line_up(match.pk, ada, "north", ["Ada"])
    name_line_up(match.pk, ben, "south", ["Ben"])
    return advanced(Tournament.objects.get(match=match))


@pytest.mark.slow
def test_it_moves_along_the_shelves_without_its_tournament(client, match, ada, ben):
    opened(ada, name="Later")
    assert shelves(client)["open"] == ["Later", "North – South"]

    tournament = start(match, ada, ben)
    client.force_login(ben)
    assert shelves(client) == NOTHING | {"open": ["Later"], "running": ["North – South"]}
    page = client.get("/tournaments/").text
    assert (f'href="/matches/{match.pk}/"' in page, "You take part" in page) == (True, True)

    end_round(tournament)
    assert shelves(client) == NOTHING | {"open": ["Later"], "finished": ["North – South"]}


@pytest.mark.slow
def test_the_stricter_club_decides_who_sees_it(client, match, ada, ben):
    Club.objects.filter(slug="south").update(is_members_only=True)
    assert shelves(client) == NOTHING
    start(match, ada, ben)
    assert (shelves(client), client.get("/players/Ben/").status_code) == (NOTHING, 404)

    client.force_login(ada)
    assert (shelves(client)["running"], client.get("/players/Ben/").status_code) == (["North – South"], 200)


def test_a_declined_challenge_is_not_listed(client, match, ben):
    call_off(match.pk, ben, "south")

    assert shelves(client) == NOTHING
