"""A position as plain JSON values, so that a move need not replay the game before it."""

from collections.abc import Iterable, Mapping
from typing import Any

from games.engine.cells import Cell
from games.engine.pieces import Placement
from games.engine.position import Position, Rules, Stack
from games.engine.sheet import Sheet


def freeze(position: Position) -> dict[str, Any]:
    return {
        "deal": [[_write(stack) for stack in stacks] for stacks in position.deal],
        "sheets": [_write_sheet(sheet) for sheet in position.sheets],
        "hands": [_write(hand) for hand in position.hands],
        "stacks": [_write(stack) for stack in position.stacks],
        "to_move": position.to_move,
        "round": position.round,
        "turn": position.turn,
        "table": [[[*cell, number] for cell, number in laid] for laid in position.layout],
        "cleared": _write(position.cleared),
        **({"top_sheet": _write_sheet(position.top_sheet)} if position.is_solo else {}),
    }


def thaw(rules: Rules, frozen: Mapping[str, Any]) -> Position:
    return Position(
        rules,
        deal=tuple(_read_all(stacks) for stacks in frozen["deal"]),
        sheets=tuple(map(_read_sheet, frozen["sheets"])),
        hands=_read_all(frozen["hands"]),
        stacks=_read_all(frozen["stacks"]),
        to_move=frozen["to_move"],
        round=frozen["round"],
        turn=frozen["turn"],
        layout=tuple(tuple(Placement(Cell(x, y), number) for x, y, number in laid) for laid in frozen["table"]),
        cleared=_read(frozen["cleared"]),
        top_sheet=_read_sheet(frozen["top_sheet"]) if "top_sheet" in frozen else Sheet(),
    )


def _write_sheet(sheet: Sheet) -> list[Any]:
    return [list(map(list, sheet.columns)), sheet.crosses, sheet.super_bonus]


def _read_sheet(written: list[Any]) -> Sheet:
    columns, *extras = written
    return Sheet(tuple(map(tuple, columns)), *extras)


def _write(stack: Stack) -> list[list[int]]:
    return list(map(list, stack))


def _read(stack: Iterable[list[int]]) -> Stack:
    return tuple(map(tuple, stack))


def _read_all(stacks: Iterable[list[list[int]]]) -> tuple[Stack, ...]:
    return tuple(map(_read, stacks))
