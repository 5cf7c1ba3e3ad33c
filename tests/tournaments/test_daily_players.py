"""People who read mail once a day, on default terms. Every mail is sent, and the sweep runs before every move."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.history.reviews import work as reviews
from games.jobs.sweep import sweep_all
from games.models import Event, Game
from games.outbox import holding
from games.visibility import games_waiting_for
from tests.mailing import answer, collect, only, sent
from tests.playing import fresh, play
from tests.tournaments.running import acts, field_of, running_games, started
from tournaments.models import Tournament

pytestmark = pytest.mark.slow

SECOND, HOUR, DAY = timedelta(seconds=1), timedelta(hours=1), timedelta(days=1)
SHORT = {"options": {"length": "short"}}
HOURS = [7, 21, 12, 9]


@pytest.fixture
def go_to(time_machine, monkeypatch):
    """Starts eleven days before summer time ends. Returns the mail that has left. Reviews would only cost time."""
    monkeypatch.setattr(reviews, "review_next", lambda now: False)
    time_machine.move_to("2027-10-20T17:00Z", tick=False)

    def go(moment):
        time_machine.move_to(moment, tick=False)
        sweep_all(at=moment)
        return sent()

    return go


def in_berlin(players, **wishes):
    for player in players:
        for name, value in {"time_zone": "Europe/Berlin", **wishes}.items():
            setattr(player, name, value)
        player.save()
    return players


def next_time(player, hour):
    zone = player.wishes.zone
    return holding.at_hour(zone, hour, holding.next_day(zone, hour, timezone.now()))


@pytest.mark.parametrize(
    ("size", "plan", "games", "most_days"),
    [(3, {"rounds": 2}, 2, 30), (3, {"system": "round_robin", "all_at_once": True}, 3, 15)],
    ids=["swiss", "all at once"],
)
def test_players_who_each_move_at_their_own_hour_need_at_most_15_days_a_round(ada, go_to, size, plan, games, most_days):
    hours = dict(zip(in_berlin(field_of(size)), HOURS, strict=False))
    start, tournament = timezone.now(), started(ada, list(hours), **SHORT, **plan)
    go_to(start)

    while Tournament.objects.get().status == "playing" and timezone.now() - start < most_days * DAY:
        player = min(hours, key=lambda each: next_time(each, hours[each]))
        go_to(next_time(player, hours[player]))
        for game in games_waiting_for(player):
            play(game)
        collect()

    tournament.refresh_from_db()
    assert (tournament.status, acts(tournament)) == ("finished", ["started"])
    assert list(Game.objects.values_list("turn", flat=True)) == [25] * games
    assert not Event.objects.exists()


@pytest.mark.parametrize(("rules", "moves"), [("card", 12), ("board", 16)])
def test_whoever_takes_26_hours_for_every_move_is_never_flagged(ada, go_to, deal_from, rules, moves):
    """With this deal, the board game gives its starter one move more than usual."""
    deal_from("long106")
    tournament = started(ada, field_of(2), rounds=1, rules=rules, **SHORT)
    (game,) = running_games(tournament)
    collect()

    while game.status == "playing":
        go_to(game.turn_started_at + 26 * HOUR)
        game = play(game)
        collect()

    assert not Event.objects.exists()
    assert game.moves.filter(seat=0).count() == moves
    assert game.ordered_seats[0].bank <= 28 * HOUR
    assert (
        game.ended_at + sum((seat.reserve for seat in game.ordered_seats), timedelta())
        <= tournament.rounds.get().ends_by
    )


def test_nor_is_one_who_answers_the_digest_whose_every_turn_just_misses_it(ada, go_to):
    reader, other = in_berlin(field_of(2), turn_mail="digest", quiet_from=20, quiet_until=9)
    (game,) = running_games(started(ada, [reader, other], rounds=1, **SHORT))
    waits = []

    while (game := fresh(game)).status == "playing":
        mails = go_to(next_time(reader, 8))
        if game.is_turn_of(other):
            go_to(timezone.now() + SECOND)
            play(game)
            continue
        digest = only(mails, "digest", reader)
        go_to(timezone.now() + 2 * HOUR)
        waits.append(timezone.now() - game.turn_started_at)
        answer(digest, re.search(r"Example: (game .*)", digest.text)[1])

    assert not Event.objects.exists()
    assert (len(waits), max(waits)) == (12, 27 * HOUR - SECOND)
