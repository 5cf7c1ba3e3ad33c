import pytest
from django.utils import timezone

from games.players.models import Player
from tests.mailing import answer, collect, only
from tests.playing import play
from tests.tournaments.leagues.running import advanced, divisions, opened, play_out, running_games, started
from tests.tournaments.running import field_of
from tests.tournaments.running import opened as opened_tournament
from tournaments.clubs.actions import found_club, join
from tournaments.leagues import organising, roll


def to(mails, player):
    return [mail for mail in mails if mail.to == player.email]


@pytest.mark.parametrize("word", ["enter", "yes", "anmelden"])
def test_the_invitation_is_answered_by_reply(ada, ben, word):
    club = found_club(ada, "Zatre Friends")
    join(club, ben)
    league = opened(ada, club=club)
    invitation = only(collect(), "invitation", ben)
    assert "divisions of up to 2" in invitation.text

    (confirmation,) = answer(invitation, word)

    assert (roll.is_in(league, ben), "You are in Club League" in confirmation.text) == (True, True)
    assert "To leave it" in answer(invitation, "no")[0].text
    assert "You have withdrawn from Club League" in answer(confirmation, "withdraw")[0].text
    assert not league.members.exists()


def test_a_new_member_of_the_club_is_invited_to_a_league_that_runs(ada, ben):
    league = started(ada, field_of(2))
    collect()
    join(league.club, ben)

    (confirmation,) = answer(only(collect(), "invitation", ben), "enter")

    assert "Season 1 is being played, and season 2 follows it." in confirmation.text


@pytest.mark.parametrize("kind", ["round", "turn"])
@pytest.mark.slow
def test_a_reply_to_any_mail_of_a_division_leaves_the_league_and_comes_back(ada, kind):
    league = started(ada, field_of(2))
    mails = collect()
    play(*running_games(league))
    mail = next(mail for mail in mails + collect() if mail.header("kind") == kind)
    player = Player.objects.get(email=mail.to)

    (confirmation,) = answer(mail, "withdraw")

    assert (roll.is_in(league, player), "Games that have begun go on" in confirmation.text) == (False, True)
    answer(confirmation, "enter")
    assert roll.staying(league).get(player=player).level == 1


def test_other_tournaments_keep_their_commands(ada):
    tournament = opened_tournament(ada)
    answer(only(collect(), "invitation"), "enter")
    assert tournament.entries.count() == 1


@pytest.mark.slow
def test_one_mail_says_who_goes_where_and_when_and_one_opens_the_next_season(ada):
    players = field_of(4)
    Player.objects.filter(pk=players[2].pk).update(language="de")
    league = started(ada, players)
    collect()
    play_out(league)

    mails = [mail for mail in collect() if "Club League: season 1 is over" in mail.text or mail.to == players[2].email]
    first, second, fourth = (to(mails, players[index])[0] for index in (0, 1, 3))

    assert "You stay in division 1." in first.text
    assert "You go down to division 2." in second.text
    assert all(
        words in fourth.text for words in ("Champion: P1", "Going up from your division: P3", "Season 2 starts on")
    )
    assert league.next_start.strftime("%H:%M") in fourth.text
    assert "division 2" in answer(fourth, "standings")[0].text
    answer(fourth, "withdraw")
    assert divisions(advanced(league, days=7)) == ["P1 P2 P3"]
    assert [mail.header("kind") for mail in to(collect(timezone.now() + league.break_length), players[0])] == ["round"]


def test_an_answer_to_an_organisers_message_reaches_them(ada, ben):
    league = opened(ada, [ben])
    organising.announce(league.pk, ada, "We begin on Monday")

    mails = answer(to(collect(), ben)[-1], "Tuesday would suit me better")

    assert "Tuesday would suit me better" in to(mails, ada)[0].text
