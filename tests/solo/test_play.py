"""A game with one seat, through the same actions as any other."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from games import actions
from games.actions.alarms import SOLO_LIFE
from games.clocks.clock import Interval
from games.engine import position
from games.engine.notation import read_move
from games.engine.replay import replay
from games.jobs.sweep import sweep_all
from games.lib.errors import Refused
from games.models import Game, Move
from games.notices.calendar import deadlines
from games.notices.outlook import outlook
from games.privacy.deletion import delete_account
from games.privacy.export import export
from games.visibility import published_record
from tests.engine.test_vectors import VECTORS
from tests.mailing import collect, sent
from tests.playing import fresh, play, start_table_game


def solo_table(player, seed="one deal", **terms):
    table = actions.TableTerms(actions.Terms(**terms), {"name": "Cup", "path": "/", "round": 1}, shared_seed=seed)
    return start_table_game([player], table)


@pytest.fixture
def searches(monkeypatch):
    """The size of the table in each search for a top move."""
    found, search = [], position.top_move
    monkeypatch.setattr(position, "top_move", lambda *args: found.append(len(args[1])) or search(*args))
    return found


@pytest.mark.parametrize("name", ["solo-card-0", "solo-board-2"])
@pytest.mark.slow
def test_a_vector_is_played_recorded_and_rebuilt(ada, name):
    record, expected = (json.loads((VECTORS / f"{name}{end}").read_bytes()) for end in (".json", ".expected.json"))
    terms = actions.Terms(record["rules"], options={"length": record.get("length", "full")})
    table = actions.TableTerms(terms, {"name": "Cup", "path": "/", "round": 1})
    (game,) = actions.set_tables([([ada], table)], friends={})
    game.deal = {key: record[key] for key in ("deals", "bag") if key in record}
    game.save()
    actions.start_play(game, timezone.now())
    for turn, move in enumerate(record["moves"], 1):
        game = actions.play_move(game.pk, ada, turn, move)

    assert [move.total for move in game.moves.all()] == [turn["total"] for turn in expected["turns"]]
    published = published_record(fresh(game))
    assert (published["moves"], published["totals"]) == (record["moves"], expected["totals"])
    rows = list(game.moves.values())
    game.moves.update(top="", top_points=0, position_key="")
    assert actions.rebuild(game.pk).snapshot == game.snapshot
    assert list(game.moves.values()) == rows


def test_the_top_move_is_laid_and_the_own_move_scored(ada):
    game = actions.start_solo(ada, actions.Terms())
    before = game.position
    game = play(game)
    move = game.moves.get()
    assert dict(game.position.grid) == dict(read_move(move.top))
    assert move.total == before.score(read_move(move.text)).points < move.top_points
    assert move.top_points == max(before.score(each).points for each in before.legal_moves())
    assert game.position.top_sheet.total == move.top_points


def test_a_top_move_is_searched_once_and_only_when_someone_gets_there(ada, ben, searches):
    first, second = solo_table(ada), solo_table(ben)
    assert searches == []
    play(first, 2)
    assert searches == [0, 4]
    assert not second.moves.exists() and not fresh(second).position.layout
    play(second, 3)
    play(first)
    assert replay(fresh(first).record()).position.layout == fresh(second).position.layout
    assert searches == [0, 4, 6]


def test_other_rules_on_the_same_deal_have_their_own_top_moves(ada, ben, searches):
    play(solo_table(ada))
    play(solo_table(ben, options={"super_bonus": "twelves_or_run"}))
    assert searches == [0, 0]


def test_a_refused_move_searches_and_stores_nothing(ada, searches):
    game = solo_table(ada)
    with pytest.raises(Refused):
        actions.play_move(game.pk, ada, 1, "A1=1 A2=1")
    assert searches == [] and not Move.objects.exists()


def test_a_challenge_to_nobody_is_no_solo(ada):
    with pytest.raises(Refused, match="2 to 4 players"):
        actions.challenge(ada, [], actions.Terms())


def test_a_solo_left_lying_gets_no_reminder_and_closes_quietly_with_its_score(ada):
    game = play(actions.start_solo(ada, actions.Terms()), 3)
    assert (game.deadline, game.remind_at) == (None, None)
    collect()
    sweep_all(timezone.now() + SOLO_LIFE - timedelta(hours=1))
    assert fresh(game).status == Game.Status.PLAYING
    sweep_all(timezone.now() + SOLO_LIFE + timedelta(hours=1))
    closed = fresh(game)
    assert (closed.status, closed.expires_at) == (Game.Status.FINISHED, None)
    assert closed.ordered_seats[0].total == game.position.totals[0]
    assert sent() == []
    assert actions.rebuild(game.pk).snapshot == closed.snapshot


def test_a_vacation_and_a_calendar_pass_over_a_solo(ada):
    game, now = actions.start_solo(ada, actions.Terms()), timezone.now()
    assert outlook(ada, Interval(now, now + timedelta(days=3)), now).safe == []
    actions.take_vacation(ada, 3, now)
    actions.end_vacation(ada)
    assert (fresh(game).deadline, fresh(game).expires_at) == (None, game.expires_at)
    assert list(deadlines(ada)) == []


def test_an_export_has_the_top_moves_so_far_and_deletion_ends_the_solo(ada):
    game = play(actions.start_solo(ada, actions.Terms()), 2)
    (exported,) = json.loads(b"".join(export(ada, timezone.now())))["games"]
    assert [move["top_move"] for move in exported["moves"]] == [move.top for move in game.moves.all()]
    assert exported["record"] is None
    delete_account(ada)
    assert fresh(game).status == Game.Status.FINISHED


def test_a_solo_in_a_tournament_runs_until_it_is_closed(ada):
    game = play(solo_table(ada))
    assert (game.deadline, game.remind_at, game.expires_at, game.is_sealed) == (None, None, None, True)
    for _ in range(2):
        game = actions.close_solo(game.pk, timezone.now())
    assert game.status == Game.Status.FINISHED and game.events.count() == 1
