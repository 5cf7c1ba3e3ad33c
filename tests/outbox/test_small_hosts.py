"""A mail host with an hourly quota, and one that is slow."""

import asyncio
import threading
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games import actions, tasks
from games.outbox import delivery
from games.outbox.models import Mail
from tests.live.waiting import eventually
from tests.mailing import use_smtp_server
from tests.outbox.relay import Refusal
from tests.playing import fresh, start_game
from tests.tournaments.running import field_of, started
from tournaments.actions.outages import postpone

HOUR = timedelta(hours=1)
WINDOW = timedelta(minutes=61)


def kinds(relay):
    sent = [mail.header("kind") for mail in relay.mails]
    relay.mails.clear()
    return sent


def test_turns_go_first_and_a_turn_that_waits_costs_no_time(relay, ada, ben, settings, run_for):
    settings.MAILS_PER_HOUR = 2
    actions.challenge(ada, ["Ben"], actions.Terms())
    games = [start_game(ada, ben) for _ in range(3)]

    run_for(0 * HOUR)
    run_for(HOUR / 2)
    assert kinds(relay) == ["turn", "turn"]
    run_for(WINDOW - HOUR / 2 + timedelta(seconds=1))

    assert kinds(relay) == ["turn", "invitation"]
    assert [fresh(game).deadline - game.deadline > HOUR for game in games] == [False, False, True]


def test_news_leaves_room_for_a_turn(relay, ada, ben, settings, run_for):
    settings.MAILS_PER_HOUR = 5
    for _ in range(6):
        actions.challenge(ada, ["Ben"], actions.Terms())
    run_for(0 * HOUR)
    start_game(ada, ben)

    run_for(0 * HOUR)

    assert kinds(relay) == [*["invitation"] * 4, "turn"]


@pytest.mark.slow
def test_refusals_use_none_of_the_quota(relay, game, settings, run_for):
    settings.MAILS_PER_HOUR, relay.refusal = 2, Refusal("DATA", "451 Later")
    for _ in range(4):
        run_for(0 * HOUR)
    relay.refusal = None

    run_for(0 * HOUR)

    assert kinds(relay) == ["probe", "turn"]


@pytest.mark.slow
def test_a_slipping_calendar_is_announced_once_a_day_with_the_sum(relay, ada, run_for):
    tournament = started(ada, field_of(2), rounds=1)
    for _ in range(25):
        postpone(tournament, 24 * HOUR)
        run_for(0 * HOUR)
        relay.clock.shift(HOUR)

    first, second = relay.matching("p1@example.org", kind="tournament")
    assert ("moved 1 day later" in first.text, "moved 24 days later" in second.text) == (True, True)


def test_newer_news_replaces_news_that_waits(relay, game, ada, ben, run_for):
    actions.take_vacation(ada, 3, timezone.now())
    actions.end_vacation(ada)

    run_for(0 * HOUR)

    assert len(relay.matching(ben.email, kind="clock")) == 1


def test_a_slow_relay_gets_only_its_share_of_the_workers(relay, ada, ben):
    for _ in range(3):
        actions.challenge(ada, ["Ben"], actions.Terms())
    two = list(Mail.objects.filter(notice="invitation").values_list("pk", flat=True)[:2])
    Mail.objects.filter(pk__in=two).update(is_in_flight=True, leased_until=timezone.now() + delivery.LEASE)
    tasks.deliver_mail()
    assert not relay.mails

    Mail.objects.filter(pk=two[0]).update(is_in_flight=False)
    tasks.deliver_mail()

    assert len(relay.matching(ben.email)) == 1


@pytest.mark.django_db(transaction=True)
def test_a_late_yes_outlasts_the_timeout_and_the_lease_and_sends_one_copy(game, post, settings, monkeypatch):
    use_smtp_server(settings, post.port, timeout=1)
    monkeypatch.setattr(delivery, "LEASE", timedelta(seconds=0.3))
    may_answer, take = threading.Event(), post.handle_DATA

    async def answer_late(*arguments):
        reply = await take(*arguments)
        await asyncio.to_thread(may_answer.wait, 30)
        return reply

    post.close()
    post.handle_DATA = answer_late
    post.open()
    sender = threading.Thread(target=lambda: (delivery.deliver_due(), connection.close()))
    sender.start()
    post.wait_for(kind="turn")
    past_timeout = timezone.now() + timedelta(seconds=2)
    eventually(Mail.objects.filter(notice="turn", leased_until__gt=past_timeout).exists, "the lease to be renewed")
    may_answer.set()
    sender.join()

    assert (Mail.objects.get(notice="turn").state, len(post.mails)) == ("sent", 1)
