from datetime import timedelta

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, connection
from django.urls import reverse
from django.utils import timezone

from games import actions
from games.clocks.outages import heartbeats
from games.clocks.outages.deferrals import note_deferral, note_restart
from games.clocks.outages.grace import grace_until
from games.clocks.outages.models import Cause, Deferral, Outage, Pulse
from games.jobs.sweep import sweep_all, sweep_clocks
from games.lib.errors import Conflict
from games.players.tokens import issue_token
from tests.mailing import answer, arrive, collect, only
from tests.playing import a_legal_move, fresh, play, start_game
from tests.tournaments.running import field_of, running_games, started
from zatre_site import environment

SECOND, MINUTE, HOUR = timedelta(seconds=1), timedelta(minutes=1), timedelta(hours=1)


@pytest.fixture
def run_to(time_machine):
    """Lets time pass with the whole site running."""

    def run(moment):
        time_machine.move_to(moment, tick=False)
        Pulse.objects.update(at=moment)
        sweep_all()

    return run


@pytest.fixture
def turn(game, run_to):
    """A reply to it was deferred a minute before the deadline, which was two hours ago."""
    turn = only(collect(), "turn")
    run_to(game.deadline - MINUTE)
    note_deferral()
    run_to(game.deadline + 2 * HOUR)
    return turn


@pytest.mark.slow
def test_the_flag_falls_when_the_grace_ends_and_the_deadline_never_moves(game, turn, run_to):
    run_to(game.deadline + 8 * HOUR - MINUTE - SECOND)
    assert (fresh(game).status, fresh(game).deadline) == ("playing", game.deadline)

    run_to(game.deadline + 8 * HOUR - MINUTE)
    assert fresh(game).status == "finished"


@pytest.mark.slow
def test_the_grace_waits_while_no_mail_can_leave(game, turn, run_to):
    Outage.objects.create(cause=Cause.SENDING, start=game.deadline + HOUR, end=game.deadline + 11 * HOUR)
    run_to(game.deadline + 17 * HOUR)
    assert fresh(game).status == "playing"

    run_to(game.deadline + 18 * HOUR)
    assert fresh(game).status == "finished"


@pytest.mark.parametrize("way", ["mail", "page", "api"])
def test_a_move_in_the_grace_counts(game, ada, turn, client, way):
    move = {"turn": 1, "move": a_legal_move(game)}
    if way == "mail":
        answer(turn, turn.example)
    elif way == "page":
        client.force_login(ada)
        client.post(reverse("game_move", args=[game.pk]), move)
    else:
        token = {"Authorization": f"Bearer {issue_token(ada, 'test')}"}
        client.post(f"/api/v1/games/{game.pk}/moves", move, "application/json", headers=token)

    assert fresh(game).turn == 2


def test_a_reply_from_the_grace_that_is_still_unread_holds_the_flag(game, turn, time_machine):
    arrive(turn, turn.reply(turn.example))
    late = game.deadline + 9 * HOUR

    sweep_clocks(late, heard_until=late)

    assert fresh(game).status == "playing"


def test_a_move_after_the_grace_is_late(game, turn):
    with pytest.raises(Conflict, match="Your time ran out"):
        play(game, received_at=game.deadline + 8 * HOUR)


@pytest.mark.parametrize(("hours", "bank_left"), [(3, 3), (7, 0)])
def test_the_bank_runs_on(ada, ben, run_to, hours, bank_left):
    game, start = start_game(ada, ben, hours_per_move=1, bank_hours=5), timezone.now()
    sweep_all()
    note_deferral()
    run_to(start + hours * HOUR)

    assert play(game).ordered_seats[0].bank == bank_left * HOUR


@pytest.mark.slow
def test_pages_and_the_api_say_until_when_a_move_counts(game, ada, turn, client):
    client.force_login(ada)
    for path in ("/", game.get_absolute_url()):
        page = client.get(path).text
        assert "a move still counts until Wed 5 May 2027, 19:59" in page
        assert "0 minutes left" not in page

    state = client.get(f"/api/v1/games/{game.pk}", headers={"Authorization": f"Bearer {issue_token(ada, 't')}"}).json()
    assert state["grace_until"] == "2027-05-05T19:59:00+00:00"


def test_a_challenge_does_not_expire_in_the_grace(ada, ben, run_to, client):
    game = actions.challenge(ada, [ben.username], actions.Terms())
    run_to(game.expires_at - HOUR)
    note_deferral()
    run_to(game.expires_at + 6 * HOUR)
    client.force_login(ben)
    assert "expires on Mon 10 May 2027, 19:00" in client.get(game.get_absolute_url()).text

    run_to(game.expires_at + 7 * HOUR)
    assert fresh(game).status == "cancelled"


@pytest.mark.slow
def test_no_first_move_is_missed_in_the_grace(ada, run_to):
    (game,) = running_games(started(ada, field_of(2), rounds=1))
    sweep_all()
    run_to(game.deadline - HOUR)
    note_deferral()
    run_to(game.deadline + 6 * HOUR)
    assert not game.events.exists()

    run_to(game.deadline + 7 * HOUR)
    assert game.events.first().kind == "no_show"


@pytest.mark.slow
def test_a_stranger_who_keeps_the_listener_full_puts_a_flag_off_by_three_days_at_most(game, run_to):
    sweep_all()
    for hours in range(-6, 73, 6):
        assert fresh(game).status == "playing"
        run_to(game.deadline + hours * HOUR)
        note_deferral()

    assert (fresh(game).status, Deferral.objects.count()) == ("finished", 1)


@pytest.mark.parametrize("cause", Cause)
def test_every_outage_starts_it_but_one_of_sending(db, time_machine, cause):
    Outage.objects.create(cause=cause, start=timezone.now() - HOUR, end=timezone.now())

    assert grace_until(timezone.now()) == (None if cause == Cause.SENDING else timezone.now() + 8 * HOUR)


def test_zero_hours_switch_it_off(game, run_to, settings):
    settings.GRACE_HOURS = 0
    sweep_all()
    run_to(game.deadline - SECOND)
    note_deferral()
    run_to(game.deadline)

    assert fresh(game).status == "finished"


def test_a_deferral_is_saved_once_the_database_takes_writes_again(db, time_machine):
    def full_disk(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE")):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    start = timezone.now()
    note_deferral()
    time_machine.shift(MINUTE)
    with connection.execute_wrapper(full_disk), pytest.raises(OperationalError):
        heartbeats.beat(Cause.LISTENING)
    time_machine.shift(MINUTE)
    heartbeats.beat(Cause.LISTENING)

    assert list(Deferral.objects.values_list("start", "end")) == [(start, start + MINUTE)]


def test_a_listener_that_dies_seconds_before_a_deadline_costs_no_game(game, run_to, time_machine):
    sweep_all()
    heartbeats.beat(Cause.LISTENING)
    run_to(game.deadline - 5 * SECOND)
    time_machine.shift(10 * SECOND)
    sweep_all()

    note_restart(Cause.LISTENING)
    heartbeats.beat(Cause.LISTENING)
    run_to(game.deadline + 6 * HOUR)

    assert play(game).turn == 2


def test_a_first_start_is_no_restart(db):
    note_restart(Cause.LISTENING)

    assert grace_until(timezone.now()) is None


@pytest.mark.parametrize("value", ["-1", "73", "nan", "inf", "8h", "0,5"])
def test_the_setting_takes_fractions_and_no_nonsense(monkeypatch, value):
    monkeypatch.setenv("ZATRE_GRACE_HOURS", "0.005")
    assert environment.fraction("ZATRE_GRACE_HOURS", 8, most=72) == 0.005

    monkeypatch.setenv("ZATRE_GRACE_HOURS", value)
    with pytest.raises(ImproperlyConfigured, match="ZATRE_GRACE_HOURS to a number from 0 to 72"):
        environment.fraction("ZATRE_GRACE_HOURS", 8, most=72)
