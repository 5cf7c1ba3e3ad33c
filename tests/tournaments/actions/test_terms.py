from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from games.lib.errors import Refused
from tests.mailing import answer, collect, only
from tests.tournaments.running import acts, advanced, field_of, opened, running_games, started
from tournaments import actions
from tournaments.clubs.actions import found_club, join
from tournaments.models import Sitting, Tournament

DAY = timedelta(days=1)


def change(tournament, organiser, **terms):
    tournament.refresh_from_db()
    return actions.change_terms(tournament.pk, organiser, replace(actions.Plan.of(tournament), **terms))


def sent_back(page):
    """The form as a browser sends it, with nothing changed."""
    values = {field.name: field.value() for field in page.context["form"]}
    return {
        name: value.strftime("%Y-%m-%dT%H:%M") if hasattr(value, "strftime") else value
        for name, value in values.items()
        if value is not None and value is not False
    }


def test_only_the_chosen_are_invited_and_can_enter(ada, ben, cleo):
    club = found_club(ada, "Zatre Friends")
    for player in (ben, cleo):
        join(club, player)
    tournament = actions.open_tournament(club, ada, actions.Plan("Final", 1, chosen=["ben"]))
    join(club, field_of(1)[0])

    answer(only(collect(), "invitation"), "accept")
    assert tournament.entries.get().player == ben
    with pytest.raises(Refused, match="have chosen"):
        actions.enter(tournament.pk, cleo)
    with pytest.raises(Refused, match="Ben has entered"):
        change(tournament, ada, chosen=["Cleo"])

    change(tournament, ada, chosen=["Ben", "Cleo"])
    answer(only(collect(), "invitation", cleo), "enter")
    assert tournament.entries.count() == 2


def test_entrants_hear_of_new_terms_and_of_a_bye_that_falls(ada, ben, cleo):
    tournament = opened(ada, [ben, cleo], rounds=4)
    actions.ask_for_bye(tournament.pk, ben, 3)
    actions.ask_for_bye(tournament.pk, cleo, 1)
    collect()

    assert change(tournament, ada, rounds=3, days_per_round=3)

    mails = collect()
    assert "within 30 hours" in only(mails, "tournament", cleo).text
    assert any("bye in round 3 no longer" in mail.text for mail in mails if mail.to == ben.email)
    assert (tournament.rounds.count(), Sitting.objects.get().entry.player) == (3, cleo)


def test_terms_must_fit_the_entrants_and_stand_from_the_start(ada):
    tournament = opened(ada, field_of(3))
    with pytest.raises(Refused, match="room for 2"):
        change(tournament, ada, most_entries=2)
    actions.start(tournament.pk, ada)
    with pytest.raises(Refused, match="past its start"):
        change(tournament, ada, name="Other")


def test_the_form_sent_back_as_it_came_changes_nothing(ada, ben, client, time_machine):
    dates = {"starts_at": timezone.now() + 9 * DAY, "entries_close_at": timezone.now() + DAY}
    tournament = opened(ada, [ben], is_duplicate=True, reviews_pairings=True, starts_by_itself=True, **dates)
    time_machine.move_to(timezone.now() + 2 * DAY)
    client.force_login(ada)
    path = f"/tournaments/{tournament.pk}/organise/terms/"
    form = sent_back(client.get(path))

    assert (client.post(path, form).status_code, acts(tournament)) == (302, [])
    client.post(path, form | {"chosen": ["Ada", "Ben"]})
    assert (acts(tournament), tournament.admissions.count()) == (["terms_changed"], 2)


def test_new_terms_keep_an_event_at_real_tables(ada, ben, client):
    evening = opened(ada, [ben], venue="table")
    client.force_login(ada)
    path = f"/tournaments/{evening.pk}/organise/terms/"
    page = client.get(path)
    form = sent_back(page)

    assert '<option value="table" selected>' in page.text
    assert (client.post(path, form).status_code, acts(evening)) == (302, [])
    for name, venue in (("Monday", "table"), ("Tuesday", "")):
        client.post(path, form | {"name": name, "venue": venue})
        evening.refresh_from_db()
        assert (evening.name, evening.venue, evening.days_per_round) == (name, "table", 0)


def test_a_copy_has_last_years_terms_and_none_of_its_entries(ada, ben, client):
    old = opened(ada, [ben], name="Winter 2026/27", table_size=3, days_per_round=20, tiebreaks=["WIN"])
    actions.cancel(old.pk, ada, "Snow")
    client.force_login(ada)
    path = f"/clubs/{old.club.slug}/tournaments/new/"

    client.post(path, sent_back(client.get(path, {"copy": old.pk})))

    new = Tournament.objects.latest("pk")
    assert (new.name, new.table_size, new.days_per_round, new.tiebreaks) == ("Winter 2027/28", 3, 20, ["WIN"])
    assert not new.entries.exists()
    assert client.get(path, {"copy": opened(ben).pk}).status_code == 404


@pytest.mark.parametrize(("system", "rounds"), [("swiss", 3), ("round_robin", 3)])
def test_it_starts_on_its_date_with_the_rounds_that_the_field_can_play(ada, system, rounds):
    date = timezone.now() + DAY
    tournament = opened(ada, field_of(4), rounds=5, system=system, starts_at=date, starts_by_itself=True)

    assert advanced(tournament, date - timedelta(seconds=1)).status == "waiting"
    assert advanced(tournament, date).current_round == 1
    assert (tournament.rounds.count(), len(running_games(tournament))) == (rounds, 2)


def test_a_planned_start_alone_starts_nothing(ada):
    tournament = opened(ada, field_of(4), starts_at=timezone.now() + DAY)
    assert advanced(tournament, timezone.now() + 2 * DAY).status == "waiting"


@pytest.mark.parametrize(("latecomers", "status"), [(0, "cancelled"), (1, "playing")])
def test_too_few_get_one_more_week(ada, ben, latecomers, status):
    date = timezone.now() + DAY
    tournament = opened(ada, [ben], starts_at=date, starts_by_itself=True)
    collect()

    assert advanced(tournament, date).status == "waiting"
    assert {mail.to for mail in collect() if "put off by a week" in mail.text} == {ada.email, ben.email}
    for player in field_of(latecomers):
        actions.enter(tournament.pk, player)
    assert advanced(tournament, date + 7 * DAY).status == status


def test_a_shorter_start_tells_whose_bye_it_drops(ada):
    players = field_of(4)
    tournament = opened(ada, players)
    actions.ask_for_bye(tournament.pk, players[0], 2)
    collect()

    actions.start(tournament.pk, ada, rounds=2)

    assert "bye in round 2 no longer stands" in only(collect(), "tournament", players[0]).text


@pytest.mark.parametrize(("days", "hours"), [(3, 30), (48, 72)])
def test_the_promised_time_for_a_first_move_is_the_clocks(ada, days, hours):
    players = field_of(2)
    tournament = started(ada, players, rounds=1, days_per_round=days)

    (game,) = running_games(tournament)
    assert game.deadline - game.started_at == timedelta(hours=hours)
    assert f"within {hours} hours" in only(collect(), "round", players[0]).text
