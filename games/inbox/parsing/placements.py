"""The moves that whole lines give."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain

from games.engine.notation import LONGEST_MOVE
from games.engine.pieces import Move
from games.engine.typed.grammar import MOST_PARTS
from games.engine.typed.reading import is_fragment, possible_move
from games.inbox.parsing.letter import OwnLine, Zone

_LONGEST_FRAGMENT = 80
_NARROWEST_WRAP = 55


def with_moves_joined(letter: list[OwnLine]) -> list[OwnLine]:
    """Makes one line of a move that was typed or wrapped over several: `3/5`, `M50`, `down`."""
    runs: list[list[OwnLine]] = []
    is_open = False
    for line in _unwrapped(letter):
        is_part = line.zone is Zone.BODY and not line.command and bool(line.move or _is_fragment(line))
        if is_part and is_open and line.is_adjacent and line.game is None:
            runs[-1].append(line)
        else:
            runs.append([line])
        is_open = is_part
    return list(chain.from_iterable(map(_joined, runs)))


def moves_in(letter: list[OwnLine]) -> Iterator[tuple[int | None, Move]]:
    """Adjacent lines of placements are one move, also when the first of them names a game."""
    moves: list[tuple[int | None, dict[object, Move]]] = []
    is_open = False
    for line in letter:
        move = None if _is_a_room(line) else line.move
        if move and (line.game is not None or not (is_open and line.is_adjacent)):
            moves.append((line.game, {}))
        if move:
            moves[-1][1].setdefault(frozenset(move), move)
        is_open = bool(move)
    for game, pieces in moves:
        yield game, tuple(chain.from_iterable(pieces.values()))


def _unwrapped(letter: list[OwnLine]) -> list[OwnLine]:
    """A sentence with a move is read as it was typed, wherever the mail program broke it."""
    letter = _mended(letter, _is_wrapped, lambda whole, _run: bool(whole.move))
    return _mended(letter, _goes_on, _completes_a_move)


def _mended(
    letter: list[OwnLine],
    is_joined: Callable[[OwnLine, OwnLine], bool],
    is_better: Callable[[OwnLine, list[OwnLine]], bool],
) -> list[OwnLine]:
    runs: list[list[OwnLine]] = []
    for line in letter:
        if runs and is_joined(runs[-1][-1], line):
            runs[-1].append(line)
        else:
            runs.append([line])
    lines: list[OwnLine] = []
    for run in runs:
        whole = _as_one_line(run)
        is_broken = len(run) > 1 and len(whole.text) <= LONGEST_MOVE and not all(line.move for line in run)
        lines += [whole] if is_broken and is_better(whole, run) else run
    return lines


def _goes_on(above: OwnLine, below: OwnLine) -> bool:
    is_text = all(line.zone is Zone.BODY and not line.command and line.game is None for line in (above, below))
    return is_text and not above.is_finished and not below.follows_gap


def _is_wrapped(above: OwnLine, below: OwnLine) -> bool:
    return len(f"{above.text} {below.text.partition(' ')[0]}") > _NARROWEST_WRAP and _goes_on(above, below)


def _completes_a_move(whole: OwnLine, run: list[OwnLine]) -> bool:
    """Whether a line that would be played holds only part of the move."""
    sizes = [len(line.move) for line in run if line.move]
    return bool(sizes) and len(possible_move(whole.text) or ()) > sum(sizes)


def _as_one_line(run: list[OwnLine]) -> OwnLine:
    return replace(run[0], text=" ".join(line.text for line in run))


def _joined(run: list[OwnLine]) -> list[OwnLine]:
    if len(run) > MOST_PARTS or all(line.move for line in run):
        return run
    return [_as_one_line(run)]


def _is_fragment(line: OwnLine) -> bool:
    return len(line.text) <= _LONGEST_FRAGMENT and is_fragment(line.text)


def _is_a_room(line: OwnLine) -> bool:
    """Under a name, `B12:3` is a room. A whole card there is an afterthought."""
    return line.zone is Zone.AFTER_SIGN_OFF and not line.game and len(line.move or ()) == 1 and "=" not in line.text
