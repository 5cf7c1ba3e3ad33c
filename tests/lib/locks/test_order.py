"""The check that watches every test must itself be able to fail."""

from contextlib import suppress

import pytest
from django.db import transaction

from games.actions.locking import lock, lock_player
from games.lib.locks import lock_in_order
from games.models import Game
from games.players.models import Player
from tests.playing import start_game

pytestmark = pytest.mark.both_databases


@pytest.fixture
def later(game, ada, ben):
    return start_game(ada, ben)


@pytest.fixture
def breaches(lock_order):
    def found(*steps):
        with transaction.atomic():
            for step in steps:
                step()
        sentences = [breach.partition(". See")[0] for breach in lock_order.breaches]
        lock_order.breaches.clear()
        return sentences

    return found


def test_an_earlier_kind_after_a_later_one_is_found(breaches, game, ada):
    sentence = f"players.Player {ada.pk} is locked after games.Game {game.pk}"

    assert breaches(lambda: lock(game.pk), lambda: lock_player(ada)) == [sentence]
    assert breaches(lambda: lock(game.pk), ada.save) == [sentence]
    assert breaches(game.save, lambda: Player.objects.filter(username="Ada").update(language="de")) == [sentence]


def test_rows_of_one_kind_go_by_their_key(breaches, game, later):
    assert not breaches(lambda: lock(game.pk), lambda: lock(later.pk), lambda: lock(game.pk))
    assert breaches(lambda: lock(later.pk), lambda: lock(game.pk))
    assert breaches(lambda: Game.objects.update(is_public=False))
    assert breaches(lambda: list(Game.objects.select_for_update().order_by("-pk")))


def test_what_is_locked_beforehand_may_come_in_any_order(breaches, game, later, ada):
    def beforehand():
        lock_in_order(Game.objects.filter(pk=later.pk), Player.objects.all(), Game.objects.filter(seats__player=ada))

    assert not breaches(beforehand, lambda: lock(later.pk), lambda: lock(game.pk), ada.save)


def test_a_savepoint_that_is_rolled_back_gives_up_its_locks(breaches, game, later):
    def refused():
        with suppress(ValueError), transaction.atomic():
            lock(game.pk)
            raise ValueError

    assert breaches(refused, lambda: lock(later.pk), lambda: lock(game.pk))
