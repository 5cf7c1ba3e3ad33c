import pytest
from django.test import Client

from games.lib.errors import Forbidden
from games.privacy.deletion import delete_account
from games.social.chat.models import Report
from tests.mailing import collect
from tests.operating.test_admin import act, url
from tests.playing import fresh
from tests.tournaments.running import running_games, started
from tournaments import actions
from tournaments.clubs.actions import change_club, join
from tournaments.models import Club, Tournament


@pytest.fixture
def tournament(ada, ben):
    return started(ada, [ada, ben], rounds=1)


def ask(client, action, row, **answer):
    return client.post(url(type(row), "changelist"), {"action": action, "_selected_action": [row.pk], **answer})


def statuses(*things):
    return [Client().get(thing.get_absolute_url()).status_code for thing in things]


@pytest.mark.slow
def test_hiding_holds_whatever_the_organiser_chooses(staff_client, tournament, ada):
    club, (game,) = tournament.club, running_games(tournament)

    act(staff_client, "hide", [tournament])
    assert statuses(club, tournament, game) == [200, 404, 404]
    assert tournament.name not in Client().get(club.get_absolute_url()).text

    act(staff_client, "hide", [club])
    act(staff_client, "show", [tournament])
    for members_only in (True, False):
        change_club(club, ada, club.name, True, members_only)
    assert statuses(club, tournament, game) == [404, 404, 404]

    act(staff_client, "show", [club])
    assert statuses(club, tournament, game) == [200, 200, 200]


def test_renaming_leaves_the_old_name_nowhere(staff_client, tournament):
    (game,) = running_games(tournament)
    assert "The new name" in ask(staff_client, "rename", tournament).text
    refused = ask(staff_client, "rename", tournament, answer="x" * 81)
    assert "1 to 80 characters" in refused.text and "x" * 81 in refused.text

    ask(staff_client, "rename", tournament, answer="Cup")
    ask(staff_client, "rename", tournament.club, answer="Club 7")

    assert (Tournament.objects.get().name, fresh(game).occasion["name"]) == ("Cup", "Cup")
    assert list(Club.objects.values_list("name", "slug")) == [("Club 7", "club-7")]


@pytest.mark.parametrize("model", [Club, Tournament])
@pytest.mark.slow
def test_closing_cancels_what_runs_and_says_why(staff_client, tournament, model):
    collect()

    assert ask(staff_client, "close", model.objects.get(), answer="Spam").status_code == 302

    assert (Tournament.objects.get().status, running_games(tournament)) == ("cancelled", [])
    assert sum("Spam" in mail.text for mail in collect() if mail.header("kind") != "club") == 2


def test_a_closed_club_takes_no_members_and_holds_no_events_but_can_be_left(staff_client, tournament, ada, cleo):
    ask(staff_client, "close", tournament.club, answer="Spam")
    club = Club.objects.get()

    with pytest.raises(Forbidden, match="have closed"):
        join(club, cleo)
    with pytest.raises(Forbidden, match="have closed"):
        actions.open_tournament(club, ada, actions.Plan("Again", 1))
    delete_account(ada)
    act(staff_client, "reopen", [club])
    join(club, cleo)

    assert (club.role_of(ada), club.role_of(cleo)) == (None, "member")


def test_a_report_leads_to_what_the_player_has_made(staff_client, tournament, ada, ben):
    (game,) = running_games(tournament)
    report = Report.objects.create(game=game, seat=game.seat_of(ada).number, reporter=ben)
    links = (url(Club, "change", tournament.club_id), url(Tournament, "change", tournament.pk))

    for row, is_shown in ((report, True), (ada, True), (ben, False)):
        text = staff_client.get(url(type(row), "change", row.pk)).text
        assert [link in text for link in links] == [is_shown, is_shown]


def test_staff_approve_a_club_and_withdraw_that(staff_client, tournament):
    act(staff_client, "approve", [tournament.club])
    assert Club.objects.get().is_approved
    act(staff_client, "withdraw_approval", [tournament.club])
    assert not Club.objects.get().is_approved
