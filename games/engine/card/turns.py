"""What happens by itself between two moves: drawing, stuck hands and new rounds."""

from dataclasses import replace

from games.engine.card.spots import single_cards
from games.engine.pieces import Hand, piece_of
from games.engine.position import Aside, AsideKind, Position, Stack, with_seat

HAND_SIZE = 3


def open_round(position: Position, index: int) -> Position:
    """Clears the table and hands out a round's stacks. The seat with the round's number starts."""
    stacks = position.deal[index]
    sizes = [HAND_SIZE + (seat == index) for seat in range(len(stacks))]
    return replace(
        position,
        round=index,
        to_move=index,
        layout=(),
        cleared=tuple(map(piece_of, position.layout)) if index % 2 else (),
        hands=tuple(stack[:size] for stack, size in zip(stacks, sizes, strict=True)),
        stacks=tuple(stack[size:] for stack, size in zip(stacks, sizes, strict=True)),
    )


def advance(position: Position) -> tuple[Position, tuple[Aside, ...]]:
    asides: list[Aside] = []
    seat = position.to_move
    assert seat is not None
    while True:
        position = _draw(position, seat)
        seat = (seat + 1) % len(position.hands)
        hand, stack = position.hands[seat], position.stacks[seat]
        if not hand:
            return _end_round(position, asides)
        if _fits(position, hand):
            return replace(position, to_move=seat), tuple(asides)
        if _fits(position, stack):
            while not _fits(position, hand):
                cards = stack + hand
                hand, stack = cards[: len(hand)], cards[len(hand) :]
            asides.append(Aside(AsideKind.EXCHANGED, seat))
            return replace(_holding(position, seat, hand, stack), to_move=seat), tuple(asides)
        asides.append(Aside(AsideKind.DISCARDED, seat))
        position = _holding(position, seat, hand[1:], stack)


def _end_round(position: Position, asides: list[Aside]) -> tuple[Position, tuple[Aside, ...]]:
    index = position.round + 1
    if index == len(position.deal):
        return position.stopped(), tuple(asides)
    return open_round(position, index), (*asides, Aside(AsideKind.NEW_ROUND, index))


def _fits(position: Position, cards: Hand) -> bool:
    return any(single_cards(position.grid, cards))


def _draw(position: Position, seat: int) -> Position:
    stack = position.stacks[seat]
    return _holding(position, seat, position.hands[seat] + stack[:1], stack[1:])


def _holding(position: Position, seat: int, hand: Hand, stack: Stack) -> Position:
    return replace(
        position, hands=with_seat(position.hands, seat, hand), stacks=with_seat(position.stacks, seat, stack)
    )
