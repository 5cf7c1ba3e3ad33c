from datetime import timedelta

import pytest
from django.utils import timezone

from games import actions
from games.actions import Terms
from games.jobs.sweep import sweep_all
from games.lib.errors import Refused
from games.models import Game
from games.players.accounts import owner_of
from games.players.models import Player
from tests.mailing import answer, collect, kinds, only
from tests.playing import fresh


def test_a_game_starts_when_the_last_player_accepts(ada, ben, cleo):
    game = actions.challenge(ada, ["ben", "CLEO"], Terms())
    assert kinds(collect()) == [("ben", "invitation"), ("cleo", "invitation")]

    assert [actions.accept(game.pk, player).status for player in (ben, ben, cleo)] == ["waiting", "waiting", "playing"]
    assert kinds(collect()) == [("ada", "turn"), ("ben", "started")]


@pytest.mark.parametrize(
    ("opponents", "terms", "code"),
    [
        ([], Terms(), "player_count"),
        (["Ben", "Cleo", "bot-easy", "bot-medium"], Terms(), "player_count"),
        (["Ada"], Terms(), "same_player"),
        (["Ben", "ben@example.org"], Terms(), "same_player"),
        (["No\0body"], Terms(), "unknown_player"),
        (["new@example.org", "no address@"], Terms(), "bad_address"),
        (["Ben"], Terms("chess"), "unknown_rules"),
        (["Ben"], Terms(options={"super_bonus": "always"}), "unknown_rules"),
        (["Ben"], Terms(hours_per_move=337), "bad_clock"),
        (["Ben"], Terms(hours_per_move=0), "bad_clock"),
        (["Ben"], Terms(hours_per_move=float("nan")), "bad_clock"),
        (["Ben"], Terms(bank_hours=-1), "bad_clock"),
    ],
)
def test_a_refused_challenge_leaves_nothing_behind(ada, ben, cleo, opponents, terms, code):
    with pytest.raises(Refused) as refusal:
        actions.challenge(ada, opponents, terms)

    assert refusal.value.code == code
    assert (Game.objects.count(), Player.objects.count(), collect()) == (0, 3, [])


def test_a_guest_accepts_by_reply_and_gets_an_account_in_the_inviters_zone(ada):
    ada.time_zone = "Europe/Oslo"
    game = actions.challenge(ada, ["Ase Berg <Ase.B+zatre@example.org>"], Terms())
    assert owner_of("ase.b+zatre@example.org") is None

    answer(only(collect(), "invitation"), "Accept")

    guest = owner_of("ase.b+zatre@example.org")
    assert (guest.username, guest.time_zone, guest.has_usable_password()) == ("AseBerg", "Europe/Oslo", False)
    assert fresh(game).status == "playing"


def test_an_open_seat_is_taken_once_and_can_be_freed(ada, ben, cleo):
    game = actions.challenge(ada, ["Ben"], Terms(), open_seats=1)
    actions.accept(game.pk, cleo)
    stranger = Player.objects.create_user("Dag")
    with pytest.raises(Refused, match="no seat"):
        actions.accept(game.pk, stranger)

    assert actions.decline(game.pk, cleo).status == "waiting"
    assert actions.accept(game.pk, stranger).ordered_seats[2].name == "Dag"


def test_declining_calls_the_game_off_and_tells_the_others(ada, ben):
    game = actions.challenge(ada, ["Ben"], Terms())

    told = answer(only(collect(), "invitation"), "decline")

    assert "declined" in only(told, "cancelled", ada).text
    with pytest.raises(Refused, match="called off"):
        actions.accept(game.pk, ben)


def test_only_the_host_cancels_and_an_unsent_invitation_stays_unsent(ada, ben):
    game = actions.challenge(ada, ["Ben"], Terms())
    with pytest.raises(Refused, match="Only the player"):
        actions.cancel(game.pk, ben)

    assert actions.cancel(game.pk, ada).status == "cancelled"
    assert kinds(collect()) == [("ben", "cancelled")]


def test_an_unanswered_invitation_expires_after_a_week(ada):
    game = actions.challenge(ada, ["new@example.org"], Terms())
    sweep_all(timezone.now() + timedelta(days=6.9))
    assert (fresh(game).status, kinds(collect())) == ("waiting", [("new", "invitation")])

    sweep_all(timezone.now() + timedelta(days=7))

    assert (fresh(game).status, kinds(collect())) == ("cancelled", [("ada", "cancelled")])


def test_nobody_can_flood_an_address_with_invitations(ada):
    for _ in range(5):
        actions.challenge(ada, ["new@example.org"], Terms())

    with pytest.raises(Refused, match="enough invitations"):
        actions.challenge(ada, ["new@example.org"], Terms())
