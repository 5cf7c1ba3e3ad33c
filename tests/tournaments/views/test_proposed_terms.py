"""What the form for a tournament proposes, and what follows when one choice changes."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.players.zones import day
from tests.forms import form_on
from tests.mailing import collect, only
from tests.tournaments.running import acts, field_of, opened
from tournaments import actions
from tournaments.clubs.actions import found_club, join
from tournaments.hooks.calendar import rounds_of
from tournaments.models import Tournament

NO_DATE = "The date is not set yet."


def changed(client, organiser, tournament, **choices):
    client.force_login(organiser)
    path = f"/tournaments/{tournament.pk}/organise/terms/"
    assert client.post(path, form_on(client, path, "rounds") | choices).status_code == 302
    return Tournament.objects.get(pk=tournament.pk)


def test_the_form_proposes_short_games(client, ada, ben):
    club = found_club(ada, "Friends")
    join(club, ben)
    collect()
    client.force_login(ada)
    path = f"/clubs/{club.slug}/tournaments/new/"

    client.post(path, form_on(client, path, "rounds") | {"name": "Cup"})

    assert Tournament.objects.get().rules.length == "short"
    assert "Short game." in only(collect(), "invitation", ben).text


def test_a_tournament_stored_without_a_length_stays_full(client, ada):
    tournament = opened(ada)
    Tournament.objects.update(options={"super_bonus": "twelves"})
    client.force_login(ada)
    copy = form_on(client, f"/clubs/{tournament.club.slug}/tournaments/new/?copy={tournament.pk}", "rounds")

    assert copy["length"] == changed(client, ada, tournament).rules.length == "full"
    assert acts(tournament) == []


@pytest.mark.parametrize(
    ("venue", "chosen", "rounds", "last"),
    [("table", None, 6, 6), ("table", None, 2, 2), ("table", 2, 6, 2), ("post", None, 2, 2), ("post", None, 8, 5)],
)
def test_late_entries_follow_the_rounds_unless_they_were_chosen(client, ada, venue, chosen, rounds, last):
    tournament = opened(ada, venue=venue, rounds=4, last_entry_round=chosen)
    assert changed(client, ada, tournament, rounds=rounds).last_entry_round == last


def test_late_entries_end_with_an_evening_that_starts_with_fewer_rounds(ada):
    tournament = opened(ada, field_of(4), venue="table", rounds=5)
    actions.start(tournament.pk, ada, rounds=3)
    assert Tournament.objects.get().last_entry_round == 3


@pytest.mark.slow
def test_an_evening_has_no_date_until_it_is_given_one(client, ada, ben):
    club = found_club(ada, "Friends")
    join(club, ben)
    collect()
    evening = actions.open_tournament(club, ada, actions.Plan("Club night", 3, venue="table"))
    assert NO_DATE in only(collect(), "invitation", ben).text
    actions.enter(evening.pk, ben)
    assert NO_DATE in client.get(evening.get_absolute_url()).text
    assert list(rounds_of(ben)) == []
    changed(client, ada, evening, rounds=4)
    assert NO_DATE in only(collect(), "tournament", ben).text

    changed(client, ada, evening, starts_at=f"{timezone.localdate() + timedelta(days=9)}T19:00")

    assert f"Date: {day(evening.planned_start)}" in only(collect(), "tournament", ben).text
    assert NO_DATE not in client.get(evening.get_absolute_url()).text
    assert len(list(rounds_of(ben))) == 1
