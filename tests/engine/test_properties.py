import json
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.board.rules import BoardRules
from games.engine.card.rules import SUPER_BONUS_FOR, CardRules
from games.engine.cells import DOWN, RIGHT, Cell
from games.engine.notation import write_move
from games.engine.pieces import Placement
from games.engine.record import Record, read_record, write_record
from games.engine.refusals import IllegalMove
from games.engine.replay import replay
from games.engine.snapshot import freeze, thaw
from tests.engine.positions import play_out

seeded = settings(max_examples=8, derandomize=True, deadline=None, database=None)
RULE_SETS = {"card": [CardRules(option) for option in SUPER_BONUS_FOR.values], "board": [BoardRules()]}
both_games = pytest.mark.parametrize("name", RULE_SETS)


@st.composite
def games(draw, name="card"):
    rules = draw(st.sampled_from(RULE_SETS[name]))
    seats = draw(st.sampled_from(rules.seat_counts))
    start = rules.start(rules.deal(str(draw(st.integers())), seats), seats)
    return play_out(start, draw(st.randoms(use_true_random=True)).choice)


def is_accepted(position, move):
    try:
        position.score(move)
    except IllegalMove:
        return False
    return True


def as_cards(position, move):
    return frozenset(map(frozenset, position.rules.split(move)))


def cards_around(cells, hand):
    """Each card of the hand, both ways round, on every pair of cells in or near the box around these cells."""
    columns, rows = (range(min(values) - 3, max(values) + 3) for values in zip(*cells, strict=True))
    faces = {face for card in hand for face in (card, card[::-1])}
    for column, row, step, (one, other) in product(columns, rows, (RIGHT, DOWN), sorted(faces)):
        yield Placement(Cell(column, row), one), Placement(Cell(column, row).moved(step), other)


@both_games
@seeded
@given(st.data())
@pytest.mark.slow
def test_any_legal_game_replays_to_the_same_result(name, data):
    turns = data.draw(games(name))
    end = turns[-1].after
    record = Record(end.rules, tuple("ABCDEF"[: len(end.hands)]), end.deal, tuple(write_move(t.move) for t in turns))
    again = replay(read_record(json.dumps(write_record(record)).encode()))
    assert again.position == end
    assert end.totals == [sum(t.score.points for t in turns if t.seat == seat) for seat in range(len(end.hands))]


@both_games
@seeded
@given(st.data())
@pytest.mark.slow
def test_every_position_survives_a_snapshot(name, data):
    turns = data.draw(games(name))
    for turn in turns:
        assert thaw(turn.after.rules, json.loads(json.dumps(freeze(turn.after)))) == turn.after


@both_games
@seeded
@given(st.data())
@pytest.mark.slow
def test_a_listed_move_is_never_refused_nor_listed_twice(name, data):
    turns = data.draw(games(name))
    for position in (turn.before for turn in turns[::11]):
        moves = position.legal_moves()
        assert all(is_accepted(position, move) for move in moves)
        assert len({as_cards(position, move) for move in moves}) == len(moves)


@seeded
@given(games())
@pytest.mark.slow
def test_an_unlisted_card_is_never_accepted(turns):
    for turn in (turn for turn in turns[1::17] if turn.before.grid):
        position = turn.before
        tried = cards_around(position.grid, (*position.hands[turn.seat], (0, 1)))
        accepted = {as_cards(position, move) for move in tried if is_accepted(position, move)}
        assert accepted == {as_cards(position, move) for move in position.legal_moves()}


@seeded
@given(games())
@pytest.mark.slow
def test_an_unlisted_opening_is_never_accepted(turns):
    position, first = turns[0].before, turns[0].move[:2]
    listed = {as_cards(position, move) for move in position.legal_moves()}
    for second in cards_around([cell for cell, _ in first], position.hands[0]):
        for move in (first + second, second + first):
            assert is_accepted(position, move) == (as_cards(position, move) in listed)


@seeded
@given(games("board"), st.randoms(use_true_random=True))
@pytest.mark.slow
def test_unlisted_tiles_are_never_accepted(turns, chance):
    for turn in turns[1::15]:
        position = turn.before
        listed = set(map(frozenset, position.legal_moves()))
        numbers = [number for (number,) in position.hands[turn.seat]]
        near = {far for cell in position.grid for next_ in cell.neighbours() for far in (next_, *next_.neighbours())}
        singles = [Placement(cell, number) for cell in sorted(near - set(position.grid)) for number in numbers]
        # One half of a legal move with anything else is where a generator would miss a move.
        for move in [*((one,) for one in singles), *((chance.choice(turn.move), one) for one in singles)]:
            is_listed = frozenset(move) in listed and len(set(move)) == len(move)
            assert is_accepted(position, move) == is_listed
