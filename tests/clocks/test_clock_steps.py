"""The system clock is set back an hour, or forward a year and back."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.db.models import DateTimeField
from django.utils import timezone
from kombu.utils.imports import symbol_by_name

from games import actions
from games.clocks.outages import heartbeats
from games.clocks.outages.models import Cause, ClockStep, Outage, Pulse
from games.inbox.models import Incoming
from games.jobs import sweep
from games.jobs.sweep import sweep_all
from games.lib.limits.rates import Rate
from games.outbox.models import Mail
from tests.mailing import answer, arrive, collect, only
from tests.playing import fresh, play, play_out, start_game
from tests.tournaments.running import acts, field_of, running_games, started
from tests.tournaments.solos import solo
from zatre_site.celery import new_app
from zatre_site.monitoring import status
from zatre_site.serving import scheduler

MINUTE, HOUR, DAY, YEAR = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1), timedelta(days=365)


@pytest.fixture
def set_clock(time_machine):
    def step(by):
        time_machine.shift(by)
        sweep_all()

    return step


@pytest.fixture
def run_for(time_machine):
    def run(time):
        time_machine.shift(time)
        Pulse.objects.update(at=timezone.now())
        sweep_all()

    return run


def columns_beyond(moment):
    return {
        f"{model.__name__}.{field.name}"
        for model in apps.get_models()
        for field in model._meta.fields
        if isinstance(field, DateTimeField) and model is not ClockStep
        if model._default_manager.filter(**{f"{field.name}__gt": moment}).exists()
    }


def test_after_an_hour_back_outages_are_recorded_and_deadlines_stay_as_mailed(game, set_clock):
    sweep_all()
    set_clock(-HOUR)
    assert (Pulse.objects.get().at, fresh(game).deadline) == (timezone.now(), game.deadline)

    set_clock(10 * MINUTE)

    assert Outage.objects.values_list("start", "end").get() == (timezone.now() - 10 * MINUTE, timezone.now())


def test_any_pulse_notices_the_step_so_that_the_status_page_misses_no_dead_sweep(db, time_machine):
    sweep_all()
    heartbeats.beat(Cause.SERVING)
    time_machine.shift(-HOUR)
    heartbeats.beat(Cause.SERVING)
    time_machine.shift(MINUTE)

    problems = {figure.name for figure in status.figures(timezone.now()) if figure.is_problem}
    assert {"last_sweep_age_seconds", "clock_steps"} <= problems


def test_clocks_that_differ_by_seconds_are_no_step(db, set_clock):
    sweep_all()
    set_clock(-timedelta(seconds=5))

    assert not ClockStep.objects.exists()


@pytest.mark.parametrize("size", [HOUR, YEAR])
@pytest.mark.slow
def test_waiting_mail_retries_bots_and_rate_limits_do_not_wait_for_the_old_time(ada, ben, cleo, set_clock, size):
    sweep_all()
    answered, rate = start_game(ada, ben), Rate("test", 1, HOUR)
    turn = only(collect(), "turn")
    arrive(turn, turn.reply(turn.example))
    Incoming.objects.update(retry_at=timezone.now() + MINUTE)
    start_game(cleo, ben)
    Mail.objects.filter(state="waiting").update(leased_until=timezone.now() + MINUTE)
    with_bot = play(actions.challenge(ben, ["bot-easy"], actions.Terms()))
    assert rate.allows(ada.pk)

    set_clock(-size)

    assert (fresh(answered).turn, fresh(with_bot).turn) == (2, 3)
    assert only(collect(), "turn", to=cleo)
    assert not rate.allows(ada.pk)
    set_clock(HOUR)
    assert rate.allows(ada.pk)


@pytest.mark.slow
def test_a_year_forward_and_back_flags_erases_and_expires_nothing(game, ada, ben, client, set_clock, run_for):
    answer(only(collect(), "turn"), "say: hello")
    challenge = actions.challenge(ada, [ben.username], actions.Terms())
    client.force_login(ada)
    sweep_all()

    set_clock(YEAR)
    run_for(10 * HOUR)
    set_clock(-YEAR)

    assert (fresh(game).status, fresh(game).deadline) == ("playing", game.deadline + 10 * HOUR)
    assert (fresh(challenge).status, Session.objects.count(), Incoming.objects.get().is_erased) == ("waiting", 1, False)
    run_for(2 * DAY)
    assert fresh(game).status == "finished"


@pytest.mark.slow
def test_nothing_that_was_written_in_the_false_future_stays_there(game, ada, ben, cleo, client, set_clock, run_for):
    older = started(ada, field_of(4), rounds=2)
    sweep_all()
    set_clock(YEAR)
    client.force_login(ada)
    answer(only(collect(), "turn", to=ada), "say: hello")
    play(game)
    play_out(start_game(ben, cleo))
    actions.challenge(ada, [cleo.username], actions.Terms())
    actions.take_vacation(cleo, 3, timezone.now())
    run_for(MINUTE)
    collect()

    set_clock(-YEAR)

    assert columns_beyond(timezone.now() + 200 * DAY) == set()
    assert not Mail.objects.filter(state="waiting").exists()
    assert fresh(game).deadline == timezone.now() + 2 * DAY
    assert "Deadline: Wed 5 May 2027, 12:01" in only(collect(), "turn", to=ben).text
    assert acts(older) == ["started"]


@pytest.mark.slow
def test_a_calendar_that_followed_the_jump_comes_back(ada, set_clock, run_for):
    tournament = started(ada, field_of(4))
    last_days, game = [round_.ends_by for round_ in tournament.rounds.all()], running_games(tournament)[0]
    sweep_all()
    set_clock(YEAR)
    run_for(25 * HOUR)
    assert tournament.rounds.first().ends_by == last_days[0] + YEAR
    collect()

    set_clock(-YEAR)

    assert [round_.ends_by - DAY for round_ in tournament.rounds.all()] == last_days
    assert fresh(game).deadline == game.deadline + 25 * HOUR
    assert sum("clock was wrong" in mail.text for mail in collect()) == 4


def test_a_jump_between_two_sweeps_is_found_by_the_mail_that_it_left(game, time_machine, set_clock):
    sweep_all()
    time_machine.shift(YEAR)
    play(game, received_at=game.turn_started_at)
    set_clock(-YEAR)
    sweep_all()

    assert (fresh(game).deadline, ClockStep.objects.count()) == (timezone.now() + 2 * DAY, 1)


def test_a_jump_in_the_middle_of_a_sweep_flags_nobody(game, time_machine, monkeypatch):
    sweep_all()
    monkeypatch.setattr(sweep, "read_unread", lambda most: time_machine.shift(50 * DAY))

    sweep.sweep_now()

    assert fresh(game).status == "playing"


def test_a_step_back_in_the_middle_of_a_sweep_flags_nobody(game, time_machine, monkeypatch):
    def step_back(now):
        time_machine.shift(-YEAR)
        heartbeats.beat(Cause.SERVING)

    sweep_all()
    time_machine.shift(YEAR)
    monkeypatch.setattr(sweep, "report_out_of_reach", step_back)

    sweep.sweep_now()

    assert fresh(game).status == "playing"


def test_a_year_back_and_forward_again_flags_nobody_and_keeps_the_history(game, set_clock):
    game = play(game)
    sweep_all()

    set_clock(-YEAR)
    set_clock(YEAR)

    assert (fresh(game).status, fresh(game).deadline) == ("playing", game.deadline)
    assert game.moves.get().received_at == timezone.now()


@pytest.mark.slow
def test_beat_keeps_its_pace_whatever_the_system_clock_does(time_machine, monkeypatch):
    seconds, sent = [0], []
    monkeypatch.setattr(scheduler, "time", SimpleNamespace(monotonic=lambda: seconds[0]))
    app = new_app()
    beat = symbol_by_name(app.conf.beat_scheduler)(app, max_interval=1)
    monkeypatch.setattr(beat, "apply_entry", lambda entry, producer: sent.append((seconds[0], entry.task)))

    for seconds[0] in range(16):
        time_machine.shift({3: -HOUR, 7: YEAR, 12: -YEAR}.get(seconds[0], timedelta()))
        beat.tick()

    assert [second for second, task in sent if task == "games.tasks.sweep"] == [5, 10, 15]


@pytest.mark.slow
def test_a_series_that_began_in_the_false_future_comes_back(ada, ben, set_clock, run_for):
    sweep_all()
    set_clock(YEAR)
    tournament = solo(ada, [ada, ben], repeats="month", days_per_round=20)
    run_for(MINUTE)

    set_clock(-YEAR)

    tournament.refresh_from_db()
    assert 27 * DAY < tournament.repeats_at - timezone.now() < 32 * DAY
    assert not {"Entry.remind_at", "Game.closes_at"} & columns_beyond(timezone.now() + 200 * DAY)
