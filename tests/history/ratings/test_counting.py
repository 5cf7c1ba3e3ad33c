from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from games import actions
from games.history.ratings import counting
from games.history.ratings.models import Rating, Rivalry
from games.jobs.sweep import sweep_all
from games.models import Game
from games.players.accounts import player_named
from tests.history.ratings.results import decided, rating_of
from tests.mailing import collect
from tests.playing import fresh, play, play_out, start_game
from tests.tournaments.running import advanced, points, running_games, started
from tournaments import actions as tournament_actions


def record(player):
    rating = rating_of(player)
    return rating.rated_games, rating.won, rating.drawn, rating.lost, rating.lost_on_time


def test_a_game_is_rated_by_the_sweep_and_not_by_its_last_request(game, ada, ben):
    actions.resign(play(game, 2).pk, ben)
    assert not Rating.objects.exists()
    sweep_all()
    assert dict(Rating.objects.values_list("player", "value")) == {ada.pk: 1550, ben.pk: 1450}
    assert rating_of(ada, "board").value == 0


def test_a_shared_first_place_is_drawn(ada, ben, cleo):
    decided(ada, ben, cleo, places=[1, 1, 3])
    assert [record(player) for player in (ada, ben, cleo)] == [(1, 0, 1, 0, 0), (1, 0, 1, 0, 0), (1, 0, 0, 1, 0)]


@pytest.mark.slow
def test_private_void_and_forfeited_games_do_not_count(ada, ben):
    decided(ada, ben, is_public=False)
    decided(ada, ben, places=[None, None])
    game = start_game(ada, ben)
    game.seats.update(first_move_within=game.allowance)
    collect()
    actions.time_out(game.pk, game.deadline)
    assert fresh(game).status == "finished"
    assert record(ada) == record(ben) == (0, 0, 0, 0, 0)


def test_the_others_are_rated_without_a_seat_that_did_not_play(ada, ben, cleo):
    decided(ada, ben, cleo, places=[1, None, 2])
    assert [rating_of(player).value for player in (ada, ben, cleo)] == [1550, 0, 1450]


def test_a_sealed_game_counts_once_it_is_revealed(game, ada, ben):
    play(game, 2)
    Game.objects.update(is_sealed=True)
    actions.resign(game.pk, ben)
    assert record(ada) == (0, 0, 0, 0, 0)
    actions.reveal(Game.objects.all())
    assert record(ada) == (1, 1, 0, 0, 0)


def test_forgiving_takes_back_a_loss_on_time_and_leaves_the_game_unrated(game, ada, ben):
    game = play(game, 2)
    collect()
    actions.time_out(game.pk, game.deadline)
    assert record(ada) == (1, 0, 0, 1, 1)
    actions.forgive(game.pk, ben)
    assert record(ada) == (0, 0, 0, 0, 0)
    actions.resign(game.pk, ada)
    assert record(ada) == (0, 0, 0, 1, 0)


def test_beating_a_bot_is_a_result_and_no_rating(ada, ben):
    bot = player_named("bot-easy")
    game = actions.challenge(ada, [bot.username], actions.Terms())
    actions.rule(play(game, 2).pk, [1, 2], timezone.now())
    assert record(ada) == (0, 1, 0, 0, 0)
    game = actions.accept(actions.challenge(ada, [bot.username, "Ben"], actions.Terms()).pk, ben)
    play(game, 3)
    actions.rule(game.pk, [[ada, bot, ben].index(seat.player) + 1 for seat in game.ordered_seats], timezone.now())
    assert [rating_of(player).value for player in (ada, bot, ben)] == [1550, 0, 1450]


@pytest.mark.slow
def test_a_game_that_is_played_out_is_rated(game, ada):
    play_out(game)
    assert rating_of(ada).rated_games == 1


@pytest.mark.parametrize(("moves", "games"), [(0, 0), (1, 0), (2, 1)])
@pytest.mark.parametrize("ending", ["resigned", "on time"])
def test_a_friendly_game_counts_once_each_player_has_moved(game, ada, ben, moves, games, ending):
    game = play(game, moves)
    collect()
    actions.resign(game.pk, ben) if ending == "resigned" else actions.time_out(game.pk, game.deadline)
    assert fresh(game).status == "finished"
    assert [(rating_of(player).games, rating_of(player).rated_games) for player in (ada, ben)] == [(games, games)] * 2
    assert Rivalry.objects.count() == 2 * games


def test_a_bots_moves_for_someone_who_left_are_not_theirs(ada, ben, cleo):
    game = start_game(ada, ben, cleo)
    first, _second, third = (seat.player for seat in game.ordered_seats)
    actions.resign(game.pk, third)
    actions.resign(play(game, 3).pk, first)
    assert (fresh(game).status, {move.seat for move in game.moves.all()}) == ("finished", {0, 1, 2})
    assert [rating_of(player).games for player in (ada, ben, cleo)] == [0, 0, 0]


@pytest.mark.parametrize(("move_count", "expected_count"), [(0, 0), (1, 0), (2, 1)])
@pytest.mark.parametrize("ending", ["resignation", "ruling", "disqualification"])
def test_a_tournament_game_counts_once_each_player_has_moved(ada, ben, move_count, expected_count, ending):
    tournament = started(ada, [ada, ben], rounds=1)
    game = play(running_games(tournament)[0], move_count)
    if ending == "resignation":
        actions.resign(game.pk, ben)
    elif ending == "ruling":
        places = [1 if seat.player == ada else 2 for seat in game.ordered_seats]
        tournament_actions.correct(tournament.pk, ada, game.pk, places, "Agreed")
    else:
        tournament_actions.disqualify(tournament.pk, ada, "Ben", "Second account")
    assert points(advanced(tournament)) == {"Ada": 1, "Ben": 0}
    assert record(ada) == (expected_count, expected_count, 0, 0, 0)


@pytest.mark.parametrize(("move_count", "expected_counts"), [(1, [0, 0, 0]), (2, [1, 1, 0])])
def test_an_absentee_needs_no_move_but_the_other_players_do(ada, ben, cleo, move_count, expected_counts):
    (game,) = running_games(started(ada, [ada, ben, cleo], rounds=1, table_size=3))
    actions.rule(play(game, move_count).pk, [1, 2, None], timezone.now())
    assert [rating_of(seat.player).rated_games for seat in game.ordered_seats] == expected_counts


@pytest.mark.parametrize(
    ("migration", "is_refereed"), [("0004_games_without_moves", False), ("0005_refereed_games_without_moves", True)]
)
def test_an_upgrade_takes_back_what_games_without_moves_gave(game, ada, ben, cleo, monkeypatch, migration, is_refereed):
    Game.objects.update(is_refereed=is_refereed)
    with monkeypatch.context() as before:
        before.setattr(counting, "_contested", list)
        actions.resign(game.pk, ben)
        decided(ada, cleo)
        assert rating_of(ada).value > 1550
    (operation,) = import_module(f"games.history.ratings.migrations.{migration}").Migration.operations
    operation.code(apps, None)
    assert [(rating_of(each).value, rating_of(each).games) for each in (ada, ben, cleo)] == [
        (1550, 1),
        (0, 0),
        (1450, 1),
    ]
