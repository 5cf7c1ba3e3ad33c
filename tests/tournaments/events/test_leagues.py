"""A league is one event, and can be entered while it runs."""

import pytest

from tests.mailing import answer, only
from tests.tournaments.events.test_mail import list_for
from tests.tournaments.events.test_pages import shelves
from tests.tournaments.leagues import running as leagues
from tests.tournaments.running import opened
from tournaments.leagues import organising, roll
from tournaments.models import Club

pytestmark = pytest.mark.slow


def test_it_is_listed_without_its_divisions_and_offered_until_its_last_season(client, ada, ben, cleo):
    league = leagues.started(ada, [ada, ben])
    client.force_login(cleo)
    assert shelves(client) == {"open": [], "running": ["Club League"], "finished": []}
    assert f'action="/leagues/{league.pk}/enter/"' in client.get("/").text

    organising.end(league.pk, ada, "Enough")
    assert f"/leagues/{league.pk}/enter/" not in client.get("/").text
    leagues.play_out(league)
    assert shelves(client) == {"open": [], "running": [], "finished": ["Club League"]}

    Club.objects.update(is_members_only=True)
    assert shelves(client)["finished"] == []


def test_one_list_by_mail_enters_a_league_and_then_a_tournament(ada, ben):
    tournament, league = opened(ada), leagues.opened(ada)

    in_league = only(answer(list_for(ben), "enter 1"), "answer")
    in_tournament = only(answer(in_league, "enter 2"), "answer")
    assert (roll.is_in(league, ben), tournament.entries.count()) == (True, 1)
    assert "There is none at the moment" in list_for(ben).text

    answer(in_tournament, "withdraw")
    assert (roll.is_in(league, ben), tournament.entries.count()) == (True, 0)
    answer(in_league, "withdraw")
    assert not roll.is_in(league, ben)
