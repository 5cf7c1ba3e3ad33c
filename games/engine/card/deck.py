"""The fifty cards, and how they are dealt into stacks."""

import re
from collections import Counter
from itertools import accumulate, pairwise

from games.engine.pieces import piece_name, piece_named
from games.engine.position import Deal, Stack
from games.engine.refusals import BadRecord, gettext_noop
from games.engine.shuffle import shuffled

DECK: Stack = (
    *((0, high) for high in (1, 2, 3, 4, 5, 5, 6, 6)),
    *((low, high) for low in range(1, 7) for high in range(low, 7) for _ in range(2)),
)
TURNS_PER_ROUND = 24
CARDS_PER_ROUND = TURNS_PER_ROUND + 1


def stack_sizes(seats: int, round_index: int) -> list[int]:
    return [TURNS_PER_ROUND // seats + (seat == round_index) for seat in range(seats)]


def deal(seed: str, seats: int) -> Deal:
    rounds = []
    for index in range(seats):
        shuffle, half = divmod(index, 2)
        cards = shuffled(DECK, seed, shuffle + 1)
        cuts = accumulate(stack_sizes(seats, index), initial=half * CARDS_PER_ROUND)
        rounds.append(tuple(cards[start:end] for start, end in pairwise(cuts)))
    return tuple(rounds)


def write_deals(rounds: Deal) -> list[list[str]]:
    return [[" ".join(map(piece_name, stack)) for stack in stacks] for stacks in rounds]


def read_deals(written: object, seats: int, round_count: int | None = None) -> Deal:
    """By default there is a round for each seat."""
    if not (isinstance(written, list) and len(written) == (round_count or seats)):
        if round_count == 1:
            raise BadRecord(gettext_noop("In a game of one round, “deals” must list just that round."))
        sentence = gettext_noop("“deals” must list {seats} rounds, one for each player, unless “length” is “short”.")
        raise BadRecord(sentence, seats=seats)
    rounds = tuple(_read_round(stacks, seats, index) for index, stacks in enumerate(written))
    for first in range(0, seats, 2):
        dealt = Counter(card for stacks in rounds[first : first + 2] for stack in stacks for card in stack)
        if surplus := dealt - Counter(DECK):
            sentence = gettext_noop("The shuffle for round {round} deals {card} more often than the deck holds it.")
            raise BadRecord(sentence, round=first + 1, card=piece_name(min(surplus)))
    return rounds


def _read_round(written: object, seats: int, index: int) -> tuple[Stack, ...]:
    if not (isinstance(written, list) and len(written) == seats):
        sentence = gettext_noop("Round {round} of “deals” must list {seats} stacks.")
        raise BadRecord(sentence, round=index + 1, seats=seats)
    stacks = []
    for seat, (text, size) in enumerate(zip(written, stack_sizes(seats, index), strict=True)):
        names = text.split() if isinstance(text, str) else []
        if len(names) != size or not all(re.fullmatch("[0-6]/[0-6]", name) for name in names):
            sentence = gettext_noop("Stack {seat} of round {round} must be {size} cards, written like 3/5.")
            raise BadRecord(sentence, seat=seat + 1, round=index + 1, size=size)
        stacks.append(tuple(map(piece_named, names)))
    return tuple(stacks)
