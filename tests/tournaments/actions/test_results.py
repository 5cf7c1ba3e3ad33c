"""`record_result` at tables that have no game."""

import json
import random
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from games import actions as game_actions
from games.history.ratings import ladder, updating
from games.history.ratings.models import Rating, Result
from games.history.ratings.skill import Skill, rate, shown
from games.lib.errors import Conflict, Refused
from games.models import Game
from games.privacy.export import export
from tests.history.ratings.results import decided, rating_of
from tests.tournaments.running import advanced, end_round, field_of, points, started
from tournaments import actions, scores
from tournaments.actions import calendar, record_result, seating
from tournaments.models import Club, Sitting, Table


@pytest.fixture
def without_games(monkeypatch):
    def start_round(tournament, round_, now):
        Club.objects.update(is_approved=True)
        tournament.rounds.filter(pk=round_.pk).update(state="playing", started_at=now, credited_until=now)
        tournament.current_round = round_.number
        calendar.set_due(tournament, None)
        scores.store(tournament)

    monkeypatch.setattr(seating, "start_round", start_round)


def tables(tournament, number=1):
    return list(Table.objects.filter(round__tournament=tournament, round__number=number))


def players_at(table):
    return [sitting.entry.player for sitting in table.sittings.order_by("seat")]


def results_at(table):
    return list(table.sittings.order_by("seat").values_list("outcome", "place", "total", "is_missed"))


def exported(player):
    return json.loads(b"".join(export(player, timezone.now())))


@pytest.mark.slow
def test_a_tournament_runs_to_its_end_without_a_game(ada, without_games):
    tournament = started(ada, field_of(4), rounds=2)
    top, bottom = tables(tournament)
    record_result(top, [1, 2], [130, 90])
    assert points(tournament) == {"P1": 1, "P2": 0, "P3": 0, "P4": 0}
    assert advanced(tournament).current_round == 1
    record_result(bottom, [1, 1], [100, 100])
    assert advanced(tournament).current_round == 2
    for table in tables(tournament, 2):
        record_result(table, [2, 1], [None, None])
    tournament.refresh_from_db()
    assert (tournament.status, sum(points(tournament).values())) == ("finished", 4)
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        ([2, None, 1], [("played", 2, 5, False), ("forfeit_loss", None, None, True), ("played", 1, 7, False)]),
        ([None, 1, None], [(kind, None, None, False) for kind in ("forfeit_loss", "forfeit_win", "forfeit_loss")]),
    ],
)
def test_whoever_has_no_place_forfeits(ada, without_games, places, expected):
    (table,) = tables(started(ada, field_of(3), table_size=3))
    record_result(table, places, [5, 6, 7], no_shows=[1])
    assert results_at(table) == expected
    assert [rating_of(player).rated_games for player in players_at(table)] == [row[0] == "played" for row in expected]


@pytest.mark.parametrize(
    ("places", "totals", "words"),
    [
        ([1], [5, 6], "place from 1 to 2"),
        ([0, 1], [5, 6], "place from 1 to 2"),
        ([1, 3], [5, 6], "place from 1 to 2"),
        ([1, 2], [5], "total from 0"),
        ([1, 2], [5, -1], "total from 0"),
        ([1, 2], [10**10, 6], "total from 0"),
    ],
)
def test_a_result_that_cannot_be_is_refused(ada, without_games, places, totals, words):
    (table,) = tables(started(ada, field_of(2), rounds=1))
    with pytest.raises(Refused, match=words):
        record_result(table, places, totals)
    assert results_at(table) == [("pending", None, None, False)] * 2


def test_a_table_in_review_or_with_a_game_takes_no_result(ada):
    tournament = started(ada, field_of(2), rounds=1, reviews_pairings=True)
    (table,) = tables(tournament)
    with pytest.raises(Conflict, match="not begun"):
        record_result(table, [1, 2], [9, 8])
    actions.approve(tournament.pk, ada)
    with pytest.raises(Conflict, match="from its game"):
        record_result(table, [1, 2], [9, 8])


def test_a_crash_while_the_round_ends_keeps_no_half_of_the_result(ada, without_games, monkeypatch):
    (table, other) = tables(started(ada, field_of(4)))
    record_result(other, [1, 2], [9, 8])
    updating.catch_up()
    monkeypatch.setattr(calendar, "plan_pairing", lambda *given: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        record_result(table, [1, 2], [9, 8])
    assert results_at(table) == [("pending", None, None, False)] * 2
    assert not updating.is_due()


@pytest.mark.slow
def test_it_is_rated_like_a_game_and_a_correction_replaces_it(ada, ben, without_games):
    decided(ada, ben)
    tournament = started(ada, field_of(2), rounds=1)
    (table,) = tables(tournament)
    first, second = players_at(table)
    record_result(table, [1, 2], [9, 8])
    assert (rating_of(first).value, rating_of(second).value) == (rating_of(ada).value, rating_of(ben).value)
    at = Result.objects.get(player=first).ended_at
    record_result(table, [2, 1], [8, 9])
    assert (rating_of(second).value, rating_of(second).won, rating_of(second).games) == (rating_of(ada).value, 1, 1)
    assert Result.objects.get(player=first).ended_at == at
    assert tournament.entries.get(rank=1).player == second
    record_result(table, [None, None], [None, None])
    assert (rating_of(first).games, rating_of(first).value) == (0, 0)


def test_a_table_with_a_game_counts_once(ada):
    players = field_of(2)
    end_round(started(ada, players, rounds=1), move_count=2)
    assert rating_of(players[0]).games == 1
    assert updating.start_afresh() == 1
    assert (rating_of(players[0]).games, exported(players[0])["tables"]) == (1, [])


@pytest.mark.parametrize("ending", ["last result", "cancelled"])
def test_a_duplicate_table_is_rated_once_its_round_is_over(ada, without_games, ending):
    tournament = started(ada, field_of(4), is_duplicate=True)
    table, other = tables(tournament)
    record_result(table, [1, 2], [9, 8])
    assert rating_of(players_at(table)[0]).games == 0
    if ending == "cancelled":
        actions.cancel(tournament.pk, ada, "The hall is closed.")
    else:
        record_result(other, [1, 2], [9, 8])
    assert rating_of(players_at(table)[0]).games == 1
    assert not Sitting.objects.filter(outcome="pending").exists()


def test_it_is_in_the_export_and_on_the_profile(ada, without_games, client):
    (table,) = tables(started(ada, field_of(2), rounds=1))
    winner = players_at(table)[0]
    assert exported(winner)["tables"] == []
    record_result(table, [1, 2], [130, 90])
    value, data = rating_of(winner).value, exported(winner)
    assert [(row["round_number"], row["place"], row["total"]) for row in data["tables"]] == [(1, 1, 130)]
    assert [(row["game"], row["place"], row["is_rated"]) for row in data["results"]] == [(None, 1, True)]
    assert str(value) in client.get(f"/players/{winner.username}/").text


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_games_and_tables_in_any_order_give_the_ratings_from_scratch(ada, without_games, monkeypatch, seed):
    monkeypatch.setattr(ladder, "RESULTS_A_STEP", 5)
    monkeypatch.setattr(updating, "ROWS_A_STEP", 3)
    dice, players, now = random.Random(seed), field_of(6), timezone.now()
    tournament, truth = started(ada, players, system="round_robin", rounds=5), {}
    for number in range(1, 6):
        for table in tables(advanced(tournament), number):
            # So few moments that many games and tables share one.
            at = now - timedelta(hours=dice.randrange(3))
            with transaction.atomic():
                record_result(table, places := dice.choice([[1, 2], [2, 1], [1, 1]]), [None, None])
                Table.objects.filter(pk=table.pk).update(recorded_at=at)
            truth[at, 1, table.pk] = table, players_at(table), places
            game = decided(*(pair := dice.sample(players, 2)), at=at)
            truth[at, 0, game.pk] = game, pair, [1, 2]
            dice.choice([updating.take_step, updating.catch_up])()
            played, pair, _places = truth[key := dice.choice(sorted(truth))]
            if isinstance(played, Table):
                record_result(played, [2, 1], [None, None])
            else:
                game_actions.rule(played.pk, [2 - pair.index(seat.player) for seat in played.ordered_seats], now)
            truth[key] = played, pair, [2, 1]
    skills = {}
    for _key, (_played, pair, places) in sorted(truth.items()):
        skills |= dict(zip(pair, rate([skills.get(player, Skill()) for player in pair], places), strict=True))
    expected = {player.pk: (shown(skill.mean), skill.games, skill.games) for player, skill in skills.items()}

    def on_show():
        updating.catch_up()
        return {row.player_id: (row.value, row.rated_games, row.games) for row in Rating.objects.all()}

    assert on_show() == expected
    Rating.objects.update(value=7)
    assert updating.start_afresh() == 30
    assert on_show() == expected
