"""The known answers come from `sha256sum` and `sort`, not from this code."""

from collections import Counter

import pytest

from games.engine.card.deck import DECK, deal
from games.engine.shuffle import seed_hash, shuffled
from tests.engine.positions import cards


def test_the_hash_of_a_seed():
    assert seed_hash("zatre") == "fc63b355d1805da16c2e6c36c4a560a92c06b642cba39aeeaf6c9c0ac0707531"


def test_places_are_ordered_by_the_hash_of_seed_shuffle_and_place():
    assert shuffled(range(1, 51), "zatre", 1)[:12] == (14, 30, 36, 29, 17, 39, 41, 31, 45, 24, 43, 8)


def test_the_deck():
    pairs = [(low, high) for low in range(1, 7) for high in range(1, 7) if low <= high]
    assert list(DECK) == sorted([*pairs, *pairs, *cards("0/1 0/2 0/3 0/4 0/5 0/5 0/6 0/6")])


@pytest.mark.parametrize(("seats", "sizes"), [(2, [12, 13]), (3, [8, 9, 8]), (4, [6, 7, 6, 6])])
def test_two_rounds_share_a_shuffle_and_the_starter_gets_one_card_more(seats, sizes):
    rounds = deal("zatre", seats)
    dealt = tuple(card for stacks in rounds for stack in stacks for card in stack)
    assert dealt == (shuffled(DECK, "zatre", 1) + shuffled(DECK, "zatre", 2))[: 25 * seats]
    assert Counter(dealt[:50]) == Counter(DECK)
    assert list(map(len, rounds[1])) == sizes
