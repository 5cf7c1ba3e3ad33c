"""Positions drawn in ASCII."""

from games.engine.board.rules import BoardRules
from games.engine.card.rules import CardRules
from games.engine.cells import cell_named
from games.engine.notation import read_move
from games.engine.pieces import Placement, piece_named
from games.engine.position import Position
from games.engine.sheet import Sheet


def cards(names):
    return tuple(map(piece_named, names.split()))


def position(drawing="", hands=("3/5 6/6 0/1", "1/1"), stacks=("", ""), **options):
    """The last round of a game for two. The drawing has column names on top, row numbers at the left, dots for gaps."""
    columns, *rows = [line.split() for line in drawing.strip().splitlines()] or [[]]
    layout = tuple(
        (Placement(cell_named(column + row), int(number)),)
        for row, *numbers in rows
        for column, number in zip(columns, numbers, strict=True)
        if number != "."
    )
    rules = CardRules(**options)
    held = tuple(map(cards, hands)), tuple(map(cards, stacks))
    return Position(rules, rules.deal("drawn", 2), (Sheet(), Sheet()), *held, round=1, layout=layout)


def on_board(drawing="", hands=("3 5", ""), bag="1 1 1 1"):
    """The same drawing on the board, with the first seat to move."""
    layout, held = position(drawing).layout, tuple(map(cards, hands))
    return Position(BoardRules(), ((cards(bag),),), (Sheet(),) * len(hands), held, (cards(bag),), layout=layout)


def play(before, typed):
    return before.play(read_move(typed))


def play_out(start, choose=lambda moves: moves[0]):
    """Every turn up to the end of the game."""
    turns = [start.play(choose(start.legal_moves()))]
    while not (now := turns[-1].after).is_over:
        turns.append(now.play(choose(now.legal_moves())))
    return turns
