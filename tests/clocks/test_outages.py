from datetime import timedelta

import pytest
from django.utils import timezone

from games.clocks.outages import heartbeats
from games.clocks.outages.models import Cause, Outage, Pulse
from games.jobs import sweep
from games.jobs.sweep import sweep_all, sweep_now
from tests.mailing import arrive, collect, only, use_smtp_server
from tests.playing import fresh, play, start_game
from tests.tournaments.running import acts, field_of, running_games, started

HOUR = timedelta(hours=1)
DAY = 24 * HOUR


@pytest.fixture
def run_for(time_machine):
    """Lets time pass with beat running."""

    def run(time):
        time_machine.shift(time)
        Pulse.objects.filter(cause=Cause.SERVER).update(at=timezone.now())
        sweep_all()

    return run


def test_time_that_the_server_was_down_is_credited_before_anyone_is_flagged(game, time_machine, run_for):
    collect()
    run_for(DAY)
    time_machine.shift(3 * DAY)

    sweep_all()

    assert fresh(game).deadline == game.deadline + 3 * DAY
    run_for(DAY)
    assert fresh(game).status == "finished"


def test_a_move_before_the_first_sweep_after_an_outage_counts_and_costs_no_bank(ada, ben, time_machine):
    game = start_game(ada, ben, hours_per_move=1, bank_hours=5)
    sweep_all()
    time_machine.shift(DAY)

    assert play(game).ordered_seats[0].bank == 5 * HOUR


def test_an_outage_saves_nobody_whose_time_was_up_before_it(game, time_machine):
    collect()
    time_machine.shift(2 * DAY + HOUR)
    heartbeats.beat(Cause.SERVER)
    time_machine.shift(DAY)

    sweep_all()

    assert fresh(game).status == "finished"


def test_deadlines_on_show_follow_in_batches(ada, ben, time_machine, monkeypatch):
    monkeypatch.setattr(sweep, "CREDITS_PER_SWEEP", 2)
    games = [start_game(ada, ben) for _ in range(3)]
    sweep_now()
    time_machine.shift(HOUR)

    moved = [(sweep_now(), sum(fresh(game).deadline > game.deadline for game in games))[1] for _ in range(2)]

    assert (moved, Outage.objects.get().next_game) == ([2, 3], None)


def test_nobody_is_flagged_past_what_has_been_fetched(game, settings, run_for):
    settings.MAIL_COMES_BY = Cause.FETCHING
    turn = only(collect(), "turn")
    heartbeats.beat(Cause.FETCHING, at=game.deadline - timedelta(seconds=20))
    run_for(2 * DAY + timedelta(seconds=10))
    assert fresh(game).status == "playing"

    arrive(turn, turn.reply(turn.example), at=game.deadline - timedelta(seconds=5))
    heartbeats.beat(Cause.FETCHING)
    sweep_all()

    assert fresh(game).turn == 2


def test_a_mailbox_that_cannot_be_fetched_stops_the_clocks_until_it_is_no_longer_used(game, settings, run_for):
    settings.MAIL_COMES_BY = Cause.FETCHING
    heartbeats.beat(Cause.FETCHING)
    run_for(5 * DAY)
    assert fresh(game).status == "playing"

    settings.MAIL_COMES_BY = Cause.LISTENING
    sweep_all()

    assert fresh(game).deadline == timezone.now() + 2 * DAY


def test_the_clocks_stand_still_while_no_web_server_runs(game, run_for):
    heartbeats.beat(Cause.SERVING)
    run_for(5 * DAY)
    assert fresh(game).status == "playing"

    heartbeats.beat(Cause.SERVING)
    sweep_all()

    assert fresh(game).deadline == timezone.now() + 2 * DAY


@pytest.mark.slow
def test_a_day_with_the_mail_server_down_loses_no_mail_and_no_game(ada, ben, post, settings, run_for):
    use_smtp_server(settings, post.port)
    post.close()
    game = play(start_game(ada, ben, hours_per_move=2), by_mail=True)
    sweep_all()
    for _ in range(24):
        run_for(HOUR)

    post.open()
    run_for(timedelta(minutes=1))

    assert [(mail.to, mail.header("kind")) for mail in post.mails] == [(ada.email, "played"), (ben.email, "turn")]
    assert fresh(game).deadline == timezone.now() + 2 * HOUR
    assert "Deadline: Tue 4 May 2027, 14:01" in post.mails[1].text


@pytest.mark.slow
def test_a_tournaments_calendar_moves_once_by_outages_that_overlap(ada, time_machine):
    tournament = started(ada, field_of(4))
    last_days, game = [round_.ends_by for round_ in tournament.rounds.all()], running_games(tournament)[0]
    sweep_all()
    heartbeats.beat(Cause.LISTENING)
    collect()
    time_machine.shift(DAY)

    sweep_all()
    heartbeats.beat(Cause.LISTENING)
    sweep_all()
    sweep_all()

    assert [round_.ends_by - DAY for round_ in tournament.rounds.all()] == last_days
    assert fresh(game).deadline == game.deadline + DAY
    assert acts(tournament) == ["started", "outage"]
    assert sum("the calendar moved 1 day later" in mail.text for mail in collect()) == 4
