"""What cannot be taken back is announced first, and is then called by its name."""

from games import actions
from games.jobs.sweep import sweep_all
from tests.mailing import collect, only
from tests.playing import fresh

CALLED_OFF, SEEN = "called off for everyone", "may have been seen"


def test_an_invited_player_is_warned_before_giving_up_a_seat_and_the_others_hear_what_happened(client, ada, ben, cleo):
    game = actions.accept(actions.challenge(ada, ["Ben", "Cleo"], actions.Terms()).pk, ben)
    client.force_login(ben)
    assert CALLED_OFF in client.get(f"/games/{game.pk}/").text
    collect()

    assert "You have given up your seat" in client.post(f"/games/{game.pk}/decline/", follow=True).text

    text = only(collect(), "cancelled", ada).text
    assert "Ben gave up their seat" in text and "declined" not in text


def test_declining_is_not_called_giving_up_a_seat(client, ada, ben):
    game = actions.challenge(ada, ["Ben"], actions.Terms())
    client.force_login(ben)

    assert "You have declined the invitation" in client.post(f"/games/{game.pk}/decline/", follow=True).text


def test_an_open_seat_is_given_up_with_no_warning_because_the_game_stays(client, ada, ben):
    game = actions.accept(actions.challenge(ada, [], actions.Terms(), open_seats=2).pk, ben)
    client.force_login(ben)

    page = client.get(f"/games/{game.pk}/").text

    assert "Give up my seat" in page and CALLED_OFF not in page


def test_page_and_mail_warn_that_a_forgiven_game_was_open_to_view(client, game, ben):
    collect()
    sweep_all(fresh(game).deadline)
    client.force_login(ben)

    assert SEEN in " ".join(only(collect(), "finished", ben).text.split())
    assert SEEN in client.get(f"/games/{game.pk}/").text
