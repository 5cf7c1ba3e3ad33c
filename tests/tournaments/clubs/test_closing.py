"""A club that staff have closed is visible only to its members."""

from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse
from django.utils import timezone

from tests.history.ratings.results import rating_of
from tests.mailing import collect, only
from tests.playing import fresh
from tests.tournaments.matches.sides import browser_of
from tests.tournaments.running import end_round, running_games, started
from tournaments import actions
from tournaments.actions import moderation
from tournaments.clubs.actions import join
from tournaments.clubs.invitations import Invitee, invite
from tournaments.clubs.single_games import Slip, enter_game
from tournaments.models import Club


@pytest.mark.parametrize("is_invited", [False, True])
def test_closing_hides_the_club_from_outsiders_until_it_is_reopened(club, ada, ben, is_invited):
    Club.objects.update(is_open=True)
    if is_invited:
        invite(club, ada, Invitee("Ben"))
    outsider = browser_of(ben)

    moderation.close_club(club, "Spam")

    assert club.name not in outsider.get(reverse("clubs")).text
    assert outsider.get(club.get_absolute_url()).status_code == 404
    assert outsider.post(reverse("join_club", args=[club.slug])).status_code == 404
    assert [mail.to for mail in collect()] == [ada.email]

    moderation.reopen_club(club)

    assert club.name in outsider.get(reverse("clubs")).text


def test_organisers_get_the_reason_and_members_see_that_it_is_closed(club, ada, ben):
    Club.objects.update(is_open=True)
    join(club, ben)

    moderation.close_club(club, "Spam")

    mail = only(collect(), "club")
    assert mail.to == ada.email and "have closed Oslo Zatre" in mail.text and "Spam" in mail.text
    club_list = browser_of(ben).get(reverse("clubs")).text
    assert "Closed down" in club_list and "Anyone may join" not in club_list


def close_before_upgrade(club):
    Club.objects.update(is_closed=True)
    import_module("tournaments.migrations.0019_hide_closed_clubs").hide_results_of_closed_clubs(apps, None)


@pytest.mark.parametrize("close_club", [lambda club: moderation.close_club(club, "Spam"), close_before_upgrade])
@pytest.mark.slow
def test_its_games_are_private_and_unrated_until_it_is_reopened(ada, ben, close_club):
    tournament = started(ada, [ada, ben], rounds=1)
    club, (game,) = tournament.club, running_games(tournament)
    end_round(tournament, move_count=2)
    moderation.approve_club(club)
    enter_game(club, ada, Slip("card", timezone.localdate(), [(ada, 9), (ben, 8)]))
    evening = actions.open_tournament(club, ada, actions.Plan("Evening", 1, venue="table"))
    for player in (ada, ben):
        actions.enter(evening.pk, player)
    actions.start(evening.pk, ada)
    actions.advance_due(timezone.now())
    actions.enter_totals(evening.pk, ada, 1, 1, {"Ada": 120, "Ben": 110})
    assert rating_of(ada).rated_games == 3

    close_club(club)

    assert (fresh(game).is_public, rating_of(ada).rated_games) == (False, 0)
    assert browser_of(None).get(tournament.get_absolute_url()).status_code == 404

    moderation.reopen_club(club)

    assert (fresh(game).is_public, rating_of(ada).rated_games) == (True, 3)
