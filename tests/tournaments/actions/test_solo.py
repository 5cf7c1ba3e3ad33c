"""Solo duplicate, from its plan to its end."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import actions as game_actions
from games.lib.errors import Refused
from games.models import Game
from tests.mailing import collect, kinds, only, sent
from tests.playing import fresh, play
from tests.tournaments.running import acts, advanced, field_of, opened, points, stored_standings
from tests.tournaments.solos import DAY, SOLO, games_of, past_its_last_day, play_best, solo, swept
from tournaments import actions
from tournaments.actions import Plan
from tournaments.models import Tournament
from tournaments.scores import ledger


def total(game):
    return fresh(game).position.totals[0]


@pytest.mark.slow
def test_one_entrant_is_enough_and_an_unfinished_game_keeps_its_score(ada):
    tournament = solo(ada, [ada])
    (game,) = games_of(tournament, ada)
    assert (game.is_sealed, game.deadline, tournament.table_size) == (True, tournament.last_moment, 1)
    play_best(game, 3)
    assert swept(tournament, tournament.last_moment - DAY / 24).status == "playing"
    tournament = past_its_last_day(tournament)
    assert (tournament.status, fresh(game).is_revealed) == ("finished", True)
    assert points(tournament) == {"Ada": total(game)}
    assert 0 < total(game) < ledger.top_total(tournament)
    assert list(tournament.entries.values_list("rank", "points")) == [(1, total(game))]


def test_an_organiser_cannot_start_it_for_nobody(ada):
    with pytest.raises(Refused, match="Nobody has entered"):
        actions.start(opened(ada, **SOLO).pk, ada)


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"table_size": 2}, "must be 1"),
        ({"table_size": 0}, "must be 1"),
        ({"venue": "table"}, "real tables"),
        ({"tiebreaks": ["BH"]}, "no tie-break"),
        ({"repeats": "daily"}, "“week” or “month”"),
        ({"system": "swiss", "repeats": "week"}, "own pace"),
        ({"system": "swiss", "table_size": 1}, "2 to 4"),
    ],
)
def test_a_plan_that_cannot_be_played_is_refused(ada, choice, cause):
    with pytest.raises(Refused, match=cause):
        opened(ada, **SOLO | choice)


def test_its_plan_gives_the_same_terms_again(ada):
    tournament = opened(ada, **SOLO | {"rounds": 3, "repeats": "month"})
    assert not actions.change_terms(tournament.pk, ada, Plan.of(tournament))


@pytest.mark.slow
def test_deals_are_added_up_and_a_late_entrant_gets_the_same_at_once(ada, ben, cleo):
    tournament = solo(ada, [ada, cleo], rounds=2)
    assert ("ada", "invitation") not in kinds(collect())
    actions.enter(tournament.pk, ben)
    assert kinds(collect()) == [("ben", "round"), ("ben", "turn"), ("ben", "turn")]
    early, late = games_of(tournament, ada), games_of(tournament, ben)
    assert [game.deal for game in early] == [game.deal for game in late]
    assert early[0].deal != early[1].deal
    for game in late:
        play_best(game, 3)
    tournament = past_its_last_day(tournament)
    assert points(tournament) == {"Ben": sum(map(total, late)), "Ada": 0, "Cleo": 0}
    assert [standing.rank for standing in stored_standings(tournament)] == [1, 2, 2]
    assert not tournament.entries.filter(sittings__is_missed=True).exists()
    with pytest.raises(Refused, match="over"):
        actions.enter(tournament.pk, field_of(1)[0])


@pytest.mark.slow
def test_it_stays_sealed_while_anyone_can_still_enter(ada, ben):
    tournament = solo(ada, [ada])
    (game,) = games_of(tournament, ada)
    game_actions.resign(play_best(game, 3).pk, ada)
    assert (advanced(tournament).status, fresh(game).is_sealed, points(tournament)) == ("playing", True, {"Ada": 0})
    actions.close_entries(tournament.pk, ada, "All are in.")
    with pytest.raises(Refused, match="too late"):
        actions.enter(tournament.pk, ben)
    assert (advanced(tournament).status, fresh(game).is_sealed) == ("finished", False)
    assert points(tournament) == {"Ada": total(game)}


@pytest.mark.slow
def test_after_the_closing_date_it_waits_for_every_deal_but_not_for_the_withdrawn(ada, ben):
    closing = timezone.now() + 2 * DAY
    tournament = solo(ada, [ada, ben], rounds=2, entries_close_at=closing)
    first, second = games_of(tournament, ada)
    stopped = play_best(games_of(tournament, ben)[1], 3)
    actions.withdraw(tournament.pk, ben)
    game_actions.resign(first.pk, ada)
    game_actions.resign(games_of(tournament, ben)[0].pk, ben)
    assert advanced(tournament, closing).status == "playing"
    assert not Game.objects.filter(is_sealed=False).exists()
    game_actions.resign(second.pk, ada)
    assert advanced(tournament, closing).status == "finished"
    assert all(game.is_revealed for game in Game.objects.all())
    assert points(tournament) == {"Ben": total(stopped), "Ada": 0}


@pytest.mark.slow
def test_whoever_withdraws_and_enters_again_does_not_get_the_deal_twice(ada, ben):
    tournament = solo(ada, [ben])
    game = play(games_of(tournament, ben)[0], 2)
    actions.withdraw(tournament.pk, ben)
    collect()
    actions.enter(tournament.pk, ben)
    assert only(collect(), "turn").header("turn") == "3"
    game_actions.resign(game.pk, ben)
    actions.withdraw(tournament.pk, ben)
    actions.enter(tournament.pk, ben)
    assert games_of(tournament, ben) == [game]


def reminders_by_day(tournament, days):
    start, found = timezone.now(), {}
    for day in days:
        swept(tournament, start + day * DAY)
        if to := [name for name, kind in kinds(sent()) if kind == "reminder"]:
            found[day] = to
    return found


@pytest.mark.slow
def test_a_reminder_comes_once_the_moves_exceed_the_days_and_then_weekly(ada, ben, cleo):
    tournament = solo(ada, [ada, ben, cleo], rounds=2)
    for game in games_of(tournament, ben):
        play(game, 10)
    actions.withdraw(tournament.pk, cleo)
    assert reminders_by_day(tournament, [1, 4, 6, 7, 8, 13, 14, 16, 17, 21, 24, 28, 29, 30]) == {
        7: ["ada"],
        14: ["ada"],
        17: ["ben"],
        21: ["ada"],
        24: ["ben"],
        29: ["ada", "ben"],
    }


@pytest.mark.slow
def test_the_games_follow_when_the_last_day_moves(ada, ben):
    tournament = solo(ada, [ben])
    was, (game,) = tournament.last_moment, games_of(tournament, ben)
    with pytest.raises(Refused, match="same last day"):
        actions.extend(tournament.pk, ada, "Ben", DAY, "Ill")
    actions.postpone(tournament.pk, ada, 3 * DAY, "Holidays")
    assert fresh(game).deadline == play(game).deadline == tournament.last_moment == was + 3 * DAY
    assert swept(tournament, was + DAY).status == fresh(game).status == "playing"


@pytest.mark.slow
def test_the_disqualified_come_last_and_a_void_game_scores_nothing(ada, ben, cleo):
    tournament = solo(ada, [ada, ben, cleo])
    void = play_best(games_of(tournament, cleo)[0], 3)
    play_best(games_of(tournament, ben)[0], 3)
    actions.correct(tournament.pk, ada, void.pk, [None], "Had help")
    actions.disqualify(tournament.pk, ada, "Ben", "Told the others")
    ranked = [(each.entrant.name, each.rank) for each in stored_standings(past_its_last_day(tournament))]
    assert ranked == [("Ada", 1), ("Cleo", 1), ("Ben", 3)]


@pytest.mark.slow
def test_a_cancelled_one_ends_its_games_and_its_series(ada, ben):
    tournament = solo(ada, [ben], repeats="week")
    actions.cancel(tournament.pk, ada, "Wrong rules")
    assert swept(tournament, timezone.now() + 8 * DAY).status == "cancelled"
    assert (games_of(tournament, ben)[0].status, Tournament.objects.count()) == ("finished", 1)


@pytest.mark.slow
def test_a_weekly_one_comes_round_by_itself_with_a_new_deal(ada, ben):
    first = solo(ada, [ben], name="Monday", repeats="week", days_per_round=None)
    week = first.repeats_at
    assert (first.days_per_round, round((week - timezone.now()) / DAY)) == (7, 7)
    collect()
    swept(first, week + timedelta(minutes=5))
    swept(first, week + timedelta(minutes=6))
    (second,) = Tournament.objects.exclude(pk=first.pk)
    assert (second.name, second.status, second.repeats_at) == ("Monday #2", "playing", week + 7 * DAY)
    assert [name for name, kind in kinds(sent()) if kind == "invitation"] == ["ada", "ben"]
    actions.enter(second.pk, ben)
    assert games_of(second, ben)[0].deal != games_of(first, ben)[0].deal
    actions.stop_repeating(second.pk, ada, "Summer")
    assert (swept(second, week + 9 * DAY).status, Tournament.objects.count()) == ("finished", 2)


@pytest.mark.slow
def test_a_series_that_nobody_enters_stops(ada):
    start = timezone.now() + DAY
    first = opened(ada, **SOLO | {"repeats": "week", "days_per_round": 7, "starts_at": start, "starts_by_itself": True})
    for week in range(6):
        advanced(first, start + week * 7 * DAY)
    assert list(Tournament.objects.values_list("status", flat=True)) == ["finished"] * 4
    assert "series_lapsed" in acts(Tournament.objects.latest("pk"))
