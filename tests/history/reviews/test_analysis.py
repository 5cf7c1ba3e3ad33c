"""The quick search agrees with trying every legal move, and luck is what it claims to be."""

from dataclasses import replace
from itertools import combinations
from random import Random
from statistics import mean

import pytest

from games.engine.board.rules import BoardRules
from games.engine.card.rules import CardRules
from games.engine.notation import read_move, write_move
from games.engine.outcome import Event, EventKind
from games.engine.pieces import without
from games.engine.prospects import prospects
from games.engine.record import Record
from games.engine.replay import replay
from games.history.reviews.analysis import account, analyse, biggest_misses

RULES = [CardRules(), CardRules("twelves_or_run"), BoardRules()]


def random_record(rules, seats=2, seed="review"):
    random, deal, moves = Random(seed), rules.deal(seed, seats), []
    position = rules.start(deal, seats)
    while not position.is_over:
        move = random.choice(position.legal_moves())
        moves.append(write_move(move))
        position = position.play(move).after
    return Record(rules, ("Ada", "Ben", "Cleo", "Dan")[:seats], deal, tuple(moves), ())


def most_points(view):
    return max((view.score(move).points for move in view.legal_moves()), default=0)


@pytest.mark.parametrize("rules", RULES, ids=repr)
@pytest.mark.slow
def test_the_best_move_is_the_best_of_all_legal_moves_and_the_accounts_add_up(rules):
    record = random_record(rules)
    played, verdicts = replay(record), analyse(record)
    for turn, verdict in zip(played.turns, verdicts, strict=True):
        assert verdict.best_points == most_points(turn.before.view(turn.seat))
        assert turn.before.score(read_move(verdict.best_move)).points == verdict.best_points
    accounts = [account(verdicts, seat) for seat in range(2)]
    assert [each.play + each.luck for each in accounts] == played.position.totals
    assert biggest_misses(verdicts, 1)[0].missed == max(verdict.missed for verdict in verdicts) > 0


@pytest.mark.parametrize("rules", RULES[1:], ids=repr)
@pytest.mark.slow
def test_par_is_the_mean_over_every_draw(rules):
    record = random_record(rules)
    turns = replay(record).turns
    view, kept = turns[4].before.view(0), turns[2].laid.hands[0]
    drawn = without(view.hand, kept)
    draws = [tuple(sorted(draw)) for draw in combinations(view.unseen + drawn, len(drawn))]
    points = {draw: most_points(replace(view, hand=kept + draw)) for draw in set(draws)}
    assert len(set(points.values())) > 1
    assert analyse(record)[4].par == pytest.approx(mean(points[draw] for draw in draws))


def test_a_hand_that_does_not_fit_has_no_best_move():
    view = replay(random_record(RULES[0])).turns[0].before.view(0)
    assert prospects(view.rules, view.grid, view.sheets[0], view.hand).best(view.hand[:1]) is None


def test_a_stand_ins_moves_are_marked_and_are_nobodys_biggest_misses():
    events = (Event(EventKind.TIMED_OUT, 1, 5), Event(EventKind.FORGIVEN, 1, 11))
    record = random_record(RULES[0], seats=3)
    verdicts = analyse(replace(record, moves=record.moves[:15], events=events))
    assert [verdict.number for verdict in verdicts if verdict.is_by_stand_in] == [5, 8]
    assert any(verdicts[number - 1].missed for number in (5, 8))
    assert not {5, 8} & {miss.number for miss in biggest_misses(verdicts, 15)}
