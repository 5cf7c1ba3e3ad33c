from dataclasses import replace
from random import Random

import pytest

from games.bots import BOTS, simple
from games.engine.board.rules import BoardRules
from games.engine.card.rules import CardRules
from games.engine.pieces import piece_of
from tests.bots.positions import RULES, turns_of, views_of

strong = BOTS["bot-strong"]


@pytest.mark.parametrize(("rules", "seats"), [(rules, seats) for rules in RULES for seats in rules.seat_counts])
@pytest.mark.slow
def test_it_plays_a_whole_game_legally_and_beats_beginners(rules, seats):
    chance, position = Random(1), rules.start(rules.deal("strong", seats), seats)
    while not position.is_over:
        bot = simple.easy if position.to_move else strong
        position = position.play(bot(position.view(position.to_move), chance)).after
    assert position.totals[0] > max(position.totals[1:])


@pytest.mark.parametrize("rules", RULES)
def test_the_same_view_and_chance_give_the_same_move(rules):
    for view in views_of(rules, every=15):
        assert strong(view, Random(7)) == strong(view, Random(7))


@pytest.mark.parametrize("rules", RULES)
def test_the_last_move_takes_the_most_points(rules):
    turn = turns_of(rules)[-1]
    view = turn.before.view(turn.seat)
    assert view.score(strong(view, Random(1))).points == max(view.score(move).points for move in view.legal_moves())


@pytest.mark.parametrize("tiles", [(6, 6, 6), (1, 1, 1), (4, 5, 6)])
def test_it_opens_the_board_with_any_tiles(tiles):
    rules = BoardRules()
    position = replace(rules.start(rules.deal("open", 2), 2), hands=(tuple((tile,) for tile in tiles), ()))
    assert strong(position.view(0), Random(1)) in position.legal_moves()


def test_it_plays_from_a_large_hand_of_tiles():
    view = views_of(BoardRules())[20]
    view = replace(view, hand=tuple((number,) for number in range(1, 7)) * 2, hand_sizes=(12, 12))
    assert strong(view, Random(1)) in view.legal_moves()


def test_it_leaves_less_open_to_a_known_hand_than_the_best_immediate_score_does():
    def lead_after_the_answer(bot, view):
        move = bot(view, Random(1))
        laid = replace(view, seat=1 - view.seat, grid={**view.grid, **dict(move)}, hand=view.unseen)
        answer = max((laid.score(answer).points for answer in laid.legal_moves()), default=0)
        return view.score(move).points - answer

    # Each seat is down to its last card, and the opponent's is the only one unseen.
    endings = [
        replace(
            turn.before.view(turn.seat),
            round=1,
            hand=(piece_of(turn.move),),
            unseen=(piece_of(answer.move),),
            hand_sizes=(1, 1),
            stack_sizes=(0, 0),
        )
        for turn, answer in zip(turns_of(CardRules())[1:12], turns_of(CardRules())[2:13], strict=True)
    ]
    gains = [lead_after_the_answer(strong, view) - lead_after_the_answer(simple.medium, view) for view in endings]
    assert min(gains) >= 0
    assert sum(gains) > 0
