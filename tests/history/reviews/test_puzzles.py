"""Who gets which puzzles, and how they are solved on the page."""

import json
from datetime import timedelta
from importlib import import_module

import pytest
import time_machine
from django.apps import apps
from django.utils import timezone

from games import actions
from games.engine.notation import write_move
from games.history.reviews import work
from games.history.reviews.models import Puzzle, Review, Share
from games.history.reviews.puzzles import find_problem, next_puzzle, puzzles_of
from games.jobs.sweep import sweep_all
from games.models import Game
from games.notices.puzzles import hints
from games.privacy.deletion import delete_account
from games.privacy.export import export
from tests.mailing import collect
from tests.playing import fresh, play, start_game

pytestmark = pytest.mark.slow


def moves_scoring(problem, points):
    return [write_move(move) for move in problem.view.legal_moves() if problem.view.score(move).points == points]


def state_of(problem):
    return Puzzle.objects.values_list("state", "hints").get(pk=problem.puzzle.pk)


def test_each_player_gets_their_own_biggest_misses(over, ada, ben):
    for seat, player in enumerate((ada, ben)):
        missed = [verdict.missed for verdict in over.review.verdicts if verdict.seat == seat and verdict.missed]
        own = puzzles_of(player)
        assert sorted(puzzle.best_points - puzzle.points for puzzle in own) == sorted(missed)[-3:] != []
        for puzzle in own:
            view = find_problem(player, over.pk, puzzle.number).view
            assert (view.seat, max(view.score(move).points for move in view.legal_moves())) == (
                seat,
                puzzle.best_points,
            )


def test_any_move_as_good_as_the_best_solves_it(problem, ada, client):
    client.force_login(ada)
    url, puzzle = problem.puzzle.get_absolute_url(), problem.puzzle
    assert f"Find a move that scores {puzzle.best_points} points" in client.get(url).text

    assert "Not yet" in client.post(url, {"move": write_move(problem.turn.move)}).text
    refused = client.post(url, {"move": "nonsense"})
    assert (refused.status_code, 'value="nonsense"' in refused.text) == (422, True)
    other = next(move for move in moves_scoring(problem, puzzle.best_points) if move != puzzle.best_move)
    assert "Your total would be" in client.get(f"{url}preview/", {"move": other}).text
    assert "Your total would be" in client.post(url, {"move": other, "try": ""}).text
    assert state_of(problem) == ("open", 0)

    assert "Solved with" in client.post(url, {"move": other}, follow=True).text
    client.post(url, {"solution": ""})
    assert state_of(problem) == ("solved", 0)
    assert "Solved: 1." in client.get("/puzzles/").text


def test_two_hints_and_then_the_answer(problem, ada, client):
    client.force_login(ada)
    url = problem.puzzle.get_absolute_url()
    pages = [client.post(url, {"hint": ""}, follow=True).text for _ in range(3)]
    assert [("you can make" in page, "That move covers" in page) for page in pages] == [(1, 0), (1, 1), (1, 1)]
    cell = hints(find_problem(ada, problem.puzzle.game_id, problem.puzzle.number))[1].split()[-1].rstrip(".")
    assert f"{cell}=" in problem.puzzle.best_move

    assert "The best move is" in client.post(url, {"solution": ""}, follow=True).text
    assert 'id="move-form"' in client.get(f"{url}?again").text
    client.post(url, {"move": problem.puzzle.best_move})
    assert state_of(problem) == ("shown", 2)


def test_they_are_offered_to_their_player_alone(problem, over, ada, ben, cleo, client):
    url = problem.puzzle.get_absolute_url()
    for player in (ada, ben, cleo):
        client.force_login(player)
        pages = [client.get(path).text for path in (f"/games/{over.pk}/", f"/games/{over.pk}/moves/1/", "/puzzles/")]
        assert [url in page for page in pages] == [player == ada] * 3
        assert ("puzzles are waiting for you" in client.get("/").text) == (player != cleo)
        statuses = {
            client.get(path, {"move": problem.puzzle.best_move}).status_code for path in (url, f"{url}preview/")
        }
        assert statuses == {200 if player == ada else 404}


def test_the_next_one_goes_round_all_games(over, ada, ben):
    actions.resign(play(start_game(ada, ben), 8).pk, ben)
    sweep_all()
    order = list(puzzles_of(ada))
    assert len({puzzle.game_id for puzzle in order}) == 2
    assert [next_puzzle(ada, each.game_id, each.number) for each in order] == [*order[1:], order[0]]
    assert next_puzzle(ada, over.pk).game == over
    Puzzle.objects.filter(game=over).update(state="solved")
    assert next_puzzle(ada, over.pk) == order[0]


def test_a_sealed_game_has_none_until_it_is_revealed(game, ada):
    Game.objects.update(is_sealed=True)
    actions.resign(play(game, 8).pk, ada)
    sweep_all()
    assert not Puzzle.objects.exists() and not Share.objects.exists()
    actions.reveal(Game.objects.all())
    sweep_all()
    assert puzzles_of(ada).exists()


def test_a_reopened_game_takes_them_back(game, ada, ben, client):
    late = play(game, 8).deadline + timedelta(seconds=1)
    collect()
    with time_machine.travel(late):
        actions.time_out(game.pk, late)
        sweep_all()
        client.force_login(ada)
        url = puzzles_of(ada)[0].get_absolute_url()
        actions.forgive(game.pk, ben)
        assert not Puzzle.objects.exists() and not Share.objects.exists()
        assert client.post(url, {"solution": ""}).status_code == 404


def test_bots_and_stand_ins_get_none(ada, ben, cleo):
    game = play(start_game(ada, ben, cleo), 3)
    actions.resign(game.pk, ada)
    actions.resign(play(game, 6).pk, ben)
    against_bot = actions.challenge(cleo, ["bot-easy"], actions.Terms())
    actions.resign(play(against_bot, 6).pk, cleo)
    sweep_all()
    assert [puzzle.number for puzzle in puzzles_of(ada)] == [1]
    assert Share.objects.get(player=ada).best_points == fresh(game).review.verdicts[0].best_points
    assert not Puzzle.objects.filter(player__kind="bot").exists()


def test_games_from_before_the_upgrade_get_theirs_without_a_second_review(over, monkeypatch):
    before = set(Puzzle.objects.values_list("player", "number", "best_move"))
    for model in (Puzzle, Share):
        model.objects.all().delete()
    monkeypatch.setattr(work, "analyse", None)
    import_module("games.history.reviews.migrations.0004_file_past_reviews").file_again(apps, None)
    sweep_all()
    assert set(Puzzle.objects.values_list("player", "number", "best_move")) == before
    assert (Share.objects.count(), Review.objects.get().due_at) == (2, None)


def test_export_and_deletion(over, ada, ben):
    data = json.loads(b"".join(export(ada, timezone.now())))
    assert [row["number"] for row in data["puzzles"]] == list(
        ada.puzzles.order_by("pk").values_list("number", flat=True)
    )
    assert data["points_taken"][0]["points"] == over.ordered_seats[0].total

    delete_account(ada)
    Review.objects.update(due_at=timezone.now())
    sweep_all()
    assert {row.player for model in (Puzzle, Share) for row in model.objects.all()} == {ben}


@pytest.mark.parametrize("rules", ["card", "board"])
def test_in_a_solo_the_table_is_that_of_the_top_moves(ada, client, rules):
    game = play(actions.start_solo(ada, actions.Terms(rules)), 5)
    actions.resign(game.pk, ada)
    sweep_all()
    puzzle = puzzles_of(ada).last()
    tops = " ".join(move.top for move in game.moves.filter(turn__lt=puzzle.number))
    assert " ".join(map(write_move, find_problem(ada, game.pk, puzzle.number).layout)) == tops != ""
    client.force_login(ada)
    assert "Solved with" in client.post(puzzle.get_absolute_url(), {"move": puzzle.best_move}, follow=True).text
    assert "Points taken" in client.get("/players/Ada/").text
