from games.players.accounts import player_named
from games.players.guests import invitee, take_over_invitations, welcome
from games.players.models import Player
from games.privacy.deletion import delete_account


def kind_of(player):
    return Player.objects.get(pk=player.pk).kind


def test_a_guest_becomes_a_person_and_then_a_deleted_account(ada):
    guest = invitee("kim@example.org", ada)
    assert kind_of(guest) == "guest"
    assert kind_of(welcome(guest)) == "person"
    delete_account(guest)
    assert kind_of(guest) == "deleted"


def test_a_guest_is_gone_once_an_account_has_their_invitations(ada, ben):
    guest = invitee("kim@example.org", ada)
    take_over_invitations(ben, "kim@example.org")
    assert (kind_of(guest), kind_of(ben)) == ("deleted", "person")


def test_a_name_does_not_decide_the_kind(db):
    bot, person = player_named("bot-easy"), Player(username="former-pupil", is_active=False)
    bot.username = "Robbie"
    assert (bot.is_bot, person.is_former) == (True, False)
