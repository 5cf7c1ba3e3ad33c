"""What is only likely is asked about, and “yes” and “no” answer what a mail asked."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import actions
from games.engine.notation import read_move
from games.inbox.unread import read_unread
from games.jobs.sweep import sweep_all
from games.models import Game
from games.outbox.models import Mail
from games.players.models import Player
from tests.mail_clients import REPLIES
from tests.mailing import answer, arrive, collect, kinds, only
from tests.playing import a_legal_move, fresh, play, start_game
from tests.tournaments.running import opened
from tournaments.clubs.actions import found_club
from tournaments.clubs.invitations import Invitee, invite

AMONG_PROSE = "I have thought about all this for a long time, and talked it over at home.\n\n{}\n\nBut we shall see."


def answer_with(shape, mail, typed):
    arrive(mail, REPLIES[shape](mail.message, typed))
    read_unread()
    return collect()


def cells_played(game):
    return [set(read_move(move.text)) for move in fresh(game).moves.all()]


@pytest.fixture
def turn(game):
    return only(collect(), "turn")


@pytest.fixture
def question(turn):
    return only(answer(turn, f"{turn.example}?"), "question")


def test_a_doubtful_move_is_drawn_and_scored_and_not_played(game, turn, question):
    assert cells_played(game) == []
    assert f"Did you mean {turn.example}?" in question.text
    assert "Your total would be" in question.text
    assert question.text.count("]") - question.text.count("[Zatre]") == 4
    assert (question.header("game"), question.header("turn")) == (str(game.pk), "1")


@pytest.mark.parametrize(
    "shape", ["gmail", "iphone_html_only", "outlook_german_cp1252", "thunderbird_below_the_quote", "gmx_html_only"]
)
def test_yes_plays_it_in_german(ada, game, shape):
    Player.objects.filter(pk=ada.pk).update(language="de")
    turn, move = only(collect(), "turn"), a_legal_move(game)
    question = only(answer_with(shape, turn, f"Vielleicht {move}?"), "question")
    answer_with(shape, question, "Ja, gerne!")
    assert cells_played(game) == [set(read_move(move))]


def test_a_second_or_late_yes_plays_nothing_more(ada, game, question):
    answer(question, "yes")
    play(game)
    collect()
    assert "already been played" in only(answer(question, "yes"), "refused", ada).text
    assert len(cells_played(game)) == 2


def test_another_move_can_be_sent_instead(ada, game, question):
    *_others, other = fresh(game).position.view(0).legal_moves()
    answer(question, " ".join(f"{cell}={number}" for cell, number in other))
    assert cells_played(game) == [set(other)]


@pytest.mark.slow
def test_no_brings_the_table_back_and_a_yes_to_that_plays_nothing(game, question):
    table = only(answer(question, "no"), "refused")
    assert "asks nothing" in only(answer(table, "yes"), "refused").text
    assert cells_played(game) == []
    answer(table, table.example)
    assert len(cells_played(game)) == 1


def test_an_unreadable_answer_gets_the_question_again(game, question):
    answer(only(answer(question, "What a surprise"), "question"), "yes")
    assert len(cells_played(game)) == 1


def test_a_guess_for_an_earlier_turn_is_not_asked_about(game, turn):
    play(game, 2)
    collect()
    assert kinds(answer(turn, f"{a_legal_move(game)}?")) == [("ada", "refused")]


def test_a_guess_from_the_list_of_games_is_asked_in_its_game(game, turn):
    listed = only(answer(turn, "games"), "answer")
    answer(only(answer(listed, f"{turn.example}?"), "question"), "yes")
    assert len(cells_played(game)) == 1


def test_a_command_among_prose_is_done_once_and_only_after_a_yes(game, turn):
    def bank():
        return fresh(game).ordered_seats[1].bank

    before = bank()
    question = only(answer(turn, AMONG_PROSE.format("give 24")), "question")
    assert ("24 h more?" in question.text, bank()) == (True, before)
    answer(question, "no")
    assert bank() == before
    answer(question, "yes")
    assert "already" in only(answer(question, "yes"), "refused").text
    assert bank() == before + timedelta(hours=24)


def test_an_old_question_about_a_command_is_not_obeyed(ada, turn):
    question = only(answer(turn, AMONG_PROSE.format("vacation 3")), "question")
    Mail.objects.filter(notice="command_question").update(sent_at=timezone.now() - timedelta(days=8))
    assert "too old" in only(answer(question, "yes"), "refused").text
    assert not ada.vacations.exists()


@pytest.mark.parametrize("typed", ["yes", "Ja, gerne!", AMONG_PROSE.format("confirm"), AMONG_PROSE.format("resign")])
def test_only_its_own_word_confirms_a_resignation(game, turn, typed):
    question = only(answer(turn, AMONG_PROSE.format("resign")), "question")
    (following,) = answer(question, typed)
    answer(following, "yes")
    assert fresh(game).status == Game.Status.PLAYING
    answer(question, "confirm")
    assert fresh(game).status == Game.Status.FINISHED


def test_yes_adds_no_address(ada, turn):
    arrive(turn, turn.reply("help").replace(b"From: ada@", b"From: other@"))
    read_unread()
    (told,) = answer(only(collect(), "refused"), "yes")
    assert (told.to, "No address was added" in told.text) == (ada.email, True)
    assert ada.emailaddress_set.count() == 1


@pytest.mark.parametrize(("typed", "status"), [("Ja, gerne!", "playing"), ("Nein, danke.", "cancelled")])
def test_an_invitation_to_a_game(ada, ben, typed, status):
    game = actions.challenge(ada, ["Ben"], actions.Terms())
    mails = answer(only(collect(), "invitation"), typed)
    assert (fresh(game).status, ben.email in [mail.to for mail in mails]) == (status, True)


def test_a_guest_who_declines_gets_an_answer(ada):
    actions.challenge(ada, ["guest@example.org"], actions.Terms())
    mails = answer(only(collect(), "invitation"), "decline")
    assert kinds(mails) == [("ada", "cancelled"), ("guest", "answer")]


def test_a_rematch_says_that_it_is_one(ada, ben, game):
    actions.resign(game.pk, ada)
    actions.rematch(game.pk, ada)
    assert f"asks for a rematch of game {game.pk}" in only(collect(), "invitation").text


def test_an_invitation_to_a_club(ada, ben):
    club = found_club(ada, "Kiel")
    invite(club, ada, Invitee("Ben", ""))
    invitation = only(collect(), "invitation")
    declined = only(answer(invitation, "nein"), "answer")
    answer(declined, "ja")
    assert club.role_of(ben) == "declined"
    answer(invitation, "ja")
    assert club.role_of(ben) == "member"


@pytest.mark.parametrize("typed", ["yes", "accept", "Ja, gerne!"])
def test_an_invitation_to_a_tournament(ada, typed):
    tournament = opened(ada)
    invitation = only(collect(), "invitation", ada)
    assert "You have declined" in only(answer(invitation, "no"), "answer").text
    answer(invitation, typed)
    assert "“withdraw”" in only(answer(invitation, "no"), "refused").text
    assert tournament.entries.filter(player=ada).exists()


def test_withdrawing_among_prose_waits_for_a_yes_and_a_further_yes_does_not_enter_again(ada):
    tournament = opened(ada, [ada])
    question = only(answer(only(collect(), "invitation", ada), AMONG_PROSE.format("withdraw")), "question")
    assert tournament.entries.exists()
    answer(only(answer(question, "yes"), "answer"), "yes")
    assert not tournament.entries.exists()


def test_the_mail_about_given_time_takes_a_move_for_that_turn_alone(ada, ben, game, turn):
    actions.give_time(game.pk, ben, 1)
    given = only(collect(), "clock")
    answer(given, turn.example)
    play(game)
    answer(given, a_legal_move(game))
    assert len(cells_played(game)) == 2


@pytest.mark.slow
def test_the_mail_about_a_forgiven_timeout_takes_a_move(ada, ben, game, turn):
    sweep_all(fresh(game).deadline)
    actions.forgive(game.pk, ben)
    forgiven = only(collect(), "clock", ada)
    assert "It is your turn." in forgiven.text
    answer(forgiven, turn.example)
    assert len(cells_played(game)) == 1


def test_the_answer_to_chat_that_says_it_is_your_turn_takes_a_move(ada, ben):
    game = start_game(ada, ben)
    old = only(collect(), "turn")
    play(game, 2)
    collect()
    told = only(answer(old, "say: Hello"), "answer")
    assert "still your turn" in told.text
    answer(told, a_legal_move(game))
    assert len(cells_played(game)) == 3
