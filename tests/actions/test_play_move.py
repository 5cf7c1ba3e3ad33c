from datetime import timedelta

import pytest

from games import actions
from games.engine.replay import replay
from games.jobs.sweep import sweep_all
from games.lib.errors import Refused
from games.models import Move
from tests.mailing import collect, kinds
from tests.playing import a_legal_move, fresh, play, play_out, start_game

HOUR = timedelta(hours=1)


def refusal_of(*arguments, **options):
    with pytest.raises(Refused) as refusal:
        actions.play_move(*arguments, **options)
    return refusal.value.status, refusal.value.code


def test_only_the_mover_plays_and_only_the_turn_at_hand(game, ada, ben, cleo):
    game = play(game)
    move = a_legal_move(game)

    assert refusal_of(game.pk, ada, 1, move) == (409, "stale_turn")
    assert refusal_of(game.pk, ben, 3, move) == (409, "stale_turn")
    for other in (ada, cleo, None):
        assert refusal_of(game.pk, other, 2, move) == (403, "not_your_turn")
    assert refusal_of(game.pk, ben, 2, "hello") == (422, "unreadable")
    assert fresh(game).turn == 2


def test_a_move_whose_mail_cannot_be_queued_is_not_played(game, monkeypatch):
    def fail(*arguments, **facts):
        raise OSError

    monkeypatch.setattr("games.outbox.models.Mail.objects.bulk_create", fail)
    with pytest.raises(OSError):
        play(game)

    assert (fresh(game).turn, Move.objects.count()) == (1, 0)


def test_an_overrun_comes_out_of_the_bank_as_of_the_moves_arrival(ada, ben, time_machine):
    game = start_game(ada, ben, hours_per_move=24, bank_hours=10)
    collect()
    time_machine.move_to(game.started_at + 40 * HOUR, tick=False)
    assert refusal_of(game.pk, ada, 1, a_legal_move(game)) == (409, "out_of_time")

    game = play(game, received_at=game.started_at + 27 * HOUR)

    assert [seat.bank for seat in fresh(game).ordered_seats] == [7 * HOUR, 10 * HOUR]
    assert game.deadline == game.started_at + (40 + 34) * HOUR


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.slow
def test_a_finished_game_matches_its_record_and_mails_everyone(ada, ben, cleo, players):
    table = [ada, ben, cleo][:players]
    game = fresh(play_out(start_game(*table)))

    replayed = replay(game.record())
    assert [seat.total for seat in game.ordered_seats] == replayed.position.totals
    assert [seat.place for seat in game.ordered_seats] == replayed.places
    assert kinds(collect()) == [(player.username.lower(), "finished") for player in table]
    assert refusal_of(game.pk, ada, game.turn, "M1=1 M2=1") == (422, "game_over")


def test_a_bot_answers_and_gets_no_mail(ada):
    game = play(actions.challenge(ada, ["bot-easy"], actions.Terms()))
    assert game.deadline is None

    sweep_all()

    assert (fresh(game).turn, kinds(collect())) == (3, [("ada", "turn")])


def test_a_move_costs_a_fixed_number_of_queries(game, ben, django_assert_max_num_queries):
    game = play(game, 11)
    move = a_legal_move(game)

    with django_assert_max_num_queries(7):
        actions.play_move(game.pk, ben, 12, move)
