"""A question about a club's, a tournament's or a league's invitation reaches the organisers, and decides nothing."""

import pytest

from games.inbox.explaining import EXPLANATIONS
from games.players.models import Player
from tests.mailing import answer, collect, kinds, only
from tests.tournaments.leagues.running import opened
from tournaments.actions import Plan, open_tournament
from tournaments.actions.messages import MESSAGES_TO_ONE
from tournaments.clubs.actions import found_club, join
from tournaments.clubs.invitations import Invitee, invite
from tournaments.leagues import roll
from tournaments.models import MEMBERS

QUESTION = "Kann mein Mann auch mitspielen?"


@pytest.fixture(params=["club", "guest", "tournament", "league"])
def invited(request, ada, ben):
    """The invitation, and a way to ask whether its reader is in."""
    club = found_club(ada, "Zatre Friends")
    if request.param in ("club", "guest"):
        invite(club, ada, Invitee(ben.email if request.param == "club" else "new@example.org"))
        reader = ben if request.param == "club" else Player.objects.get(kind="guest")
        return only(collect(), "invitation"), lambda: club.role_of(reader) in MEMBERS
    join(club, ben)
    if request.param == "league":
        league = opened(ada, club=club)
        return only(collect(), "invitation", ben), lambda: roll.is_in(league, ben)
    tournament = open_tournament(club, ada, Plan(name="Spring Open", rounds=3))
    return only(collect(), "invitation", ben), lambda: tournament.entries.filter(player=ben).exists()


def test_the_question_is_passed_on_and_answered_and_the_invitation_stays_open(ada, invited):
    invitation, is_in = invited
    mails = answer(invitation, QUESTION)
    message, receipt = only(mails, "message", ada), only(mails, "refused")
    assert (QUESTION in message.text, " yet. " in receipt.text, is_in()) == (True, True, False)

    back = only(answer(message, "Aber sicher, er ist willkommen."), "message")
    assert (back.to, "er ist willkommen" in back.text) == (invitation.to, True)

    answer(receipt, "Ja, gerne!")
    assert is_in()


def test_whoever_is_in_is_not_asked_again_and_no_does_not_undo_it(ada, invited):
    invitation, is_in = invited
    answer(invitation, "yes")
    mails = answer(invitation, QUESTION)
    receipt = only(mails, "answer")
    assert (QUESTION in only(mails, "message", ada).text, " yet. " in receipt.text) == (True, False)
    answer(receipt, "no")
    assert is_in()


def test_whoever_declined_can_say_why_and_a_yes_to_the_receipt_is_a_courtesy(ada, invited):
    invitation, is_in = invited
    (declined,) = [mail for mail in answer(invitation, "no") if mail.to == invitation.to]
    mails = answer(declined, "Mein Knie macht Ärger.")
    assert "Mein Knie" in only(mails, "message", ada).text
    answer(only(mails, "answer"), "ja")
    assert not is_in()


@pytest.mark.parametrize("typed", ["Vielen Dank!", "Ja", "Danke!\n\nViele Grüße\nOtto"])
def test_thanks_for_our_confirmation_reach_no_organiser(invited, typed):
    invitation, _ = invited
    (confirmation,) = [mail for mail in answer(invitation, "yes") if mail.to == invitation.to]
    assert ("ada", "message") not in kinds(answer(confirmation, typed))


@pytest.mark.slow
def test_a_program_that_answers_everything_soon_gets_no_answer(invited, settings):
    settings.RATE_LIMITS = True
    answered = [bool(answer(invited[0], f"Ticket {number} has been opened.")) for number in range(14)]
    assert sum(answered) == MESSAGES_TO_ONE.most + EXPLANATIONS.most
