"""Last days fall at the end of a day in the club's zone, whatever moves them."""

from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import transaction
from django.utils import timezone

from games import actions as game_actions
from games.deadlines import latest_end
from tests.mailing import collect, only
from tests.tournaments.running import acts, advanced, field_of, opened, running_games, started
from tournaments import actions
from tournaments.actions import calendar, outages
from tournaments.actions.locking import lock
from tournaments.models import Club, Tournament

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
BERLIN = ZoneInfo("Europe/Berlin")
PLAN = {"rounds": 2, "days_per_round": 10}
AS_PLANNED = ["13 May 23:59", "23 May 23:59"]
A_DAY_LATER = ["14 May 23:59", "24 May 23:59"]


@pytest.fixture(autouse=True)
def six_in_berlin(ada, time_machine):
    time_machine.move_to("2027-05-03T16:00Z", tick=False)
    ada.time_zone = BERLIN.key
    ada.save()


@pytest.fixture
def tournament(ada):
    running = started(ada, [ada, *field_of(3)], **PLAN)
    collect()
    return running


def last_days(tournament):
    return [f"{round_.ends_by.astimezone(BERLIN):%d %b %H:%M}" for round_ in tournament.rounds.all()]


def lose(tournament, time):
    with transaction.atomic():
        outages.postpone(lock(tournament.pk), time)


def games_fit(tournament):
    ends = [latest_end(game, timezone.now()) for game in running_games(tournament)]
    return max(ends) <= tournament.rounds.first().ends_by


@pytest.mark.slow
def test_the_club_starts_in_its_founders_zone(tournament):
    assert tournament.club.time_zone == BERLIN.key
    assert last_days(tournament) == AS_PLANNED


@pytest.mark.slow
def test_outages_use_up_the_rest_of_the_last_day_before_they_move_it(tournament, ada):
    lose(tournament, 5 * HOUR)
    assert (last_days(tournament), acts(tournament), collect()) == (AS_PLANNED, ["started"], [])

    lose(tournament, HOUR)

    assert last_days(tournament) == A_DAY_LATER
    mails = collect()
    own, in_utc = only(mails, "tournament", ada).text, next(mail.text for mail in mails if mail.to != ada.email)
    assert "moved 1 day later" in own
    assert "14 May 2027" in own
    assert "14 May 2027," not in own
    assert "14 May 2027, 21:59" in in_utc


@pytest.mark.slow
def test_a_pause_that_ends_early_gives_back_its_days(tournament, ada, time_machine):
    actions.pause(tournament.pk, ada, 3 * DAY + 7 * HOUR, "Storm")
    assert last_days(tournament) == ["17 May 23:59", "27 May 23:59"]
    assert games_fit(tournament)
    time_machine.shift(HOUR)

    actions.resume(tournament.pk, ada, "Over")

    assert last_days(tournament) == AS_PLANNED
    assert games_fit(tournament)


@pytest.mark.slow
def test_small_extensions_add_up_to_a_day(tournament, ada):
    actions.extend(tournament.pk, ada, "P1", 4 * HOUR, "Ill")
    assert (last_days(tournament), acts(tournament)) == (AS_PLANNED, ["started", "extended"])

    actions.extend(tournament.pk, ada, "P1", 4 * HOUR, "Still ill")

    assert last_days(tournament) == A_DAY_LATER
    assert games_fit(tournament)
    assert sum("moved 1 day later" in mail.text for mail in collect()) == 4


def test_rounds_that_started_together_keep_one_last_day(ada):
    tournament = started(ada, field_of(4), system="round_robin", all_at_once=True, days_per_round=10)

    lose(tournament, 6 * HOUR)

    assert last_days(tournament) == A_DAY_LATER[:1] * 3


@pytest.mark.slow
def test_a_game_that_outlasts_the_last_day_moves_it(tournament, time_machine):
    game = running_games(tournament)[0]
    game_actions.pause(game.pk, timezone.now(), timezone.now() + 10 * DAY)
    time_machine.shift(11 * DAY)

    advanced(advanced(tournament))

    assert last_days(tournament) == ["23 May 23:59", "02 Jun 23:59"]
    assert acts(tournament) == ["started", "postponed"]


@pytest.mark.slow
def test_a_new_zone_counts_for_what_has_not_started(tournament, ada, client):
    waiting = actions.open_tournament(tournament.club, ada, actions.Plan("Next", **PLAN))
    client.force_login(ada)
    page, details = f"/clubs/{tournament.club.slug}/describe/", {"fewest_games": 5}
    assert client.post(page, details | {"time_zone": "Berlin"}).status_code == 422
    client.post(page, details | {"time_zone": "Europe/Helsinki"})
    client.post(page, details)
    assert Club.objects.get().time_zone == "Europe/Helsinki"

    for entry in tournament.entries.all():
        actions.enter(waiting.pk, entry.player)
    actions.start(waiting.pk, ada)
    lose(tournament, DAY)

    assert last_days(waiting) == ["13 May 22:59", "23 May 22:59"]
    assert last_days(tournament) == A_DAY_LATER


def test_a_tournament_on_the_older_terms_keeps_them(ada):
    tournament = opened(ada, field_of(4), rules="board", **PLAN)
    Tournament.objects.update(time_zone="")
    tournament.refresh_from_db()
    calendar.lay_out(tournament, tournament.planned_start, 2)
    assert not actions.change_terms(tournament.pk, ada, actions.Plan.of(tournament))

    actions.start(tournament.pk, ada)
    lose(advanced(tournament), 2 * HOUR)

    assert last_days(tournament) == ["13 May 20:00", "23 May 20:00"]
    assert {game.extra_move for game in running_games(tournament)} == {None}
