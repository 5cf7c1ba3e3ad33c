"""Words that are meant for a person reach that person, and nothing else does."""

import pytest

from games import actions
from games.inbox.prose import fit_to_pass_on
from games.models import Game
from games.outbox.models import Mail
from games.players.models import Player
from tests.inbox.test_questions import AMONG_PROSE, answer_with
from tests.mailing import answer, collect, kinds, only
from tests.playing import fresh
from tests.tournaments.running import opened
from tournaments import actions as tournaments
from tournaments.actions.messages import MESSAGES_TO_ONE


@pytest.fixture
def announcement(ada, ben):
    tournament = opened(ada, [ben])
    collect()
    tournaments.announce(tournament.pk, ada, "Who comes to the barbecue?")
    return only(collect(), "tournament", ben)


@pytest.mark.parametrize("shape", ["gmail", "apple_mail", "outlook_german_cp1252", "thunderbird_below_the_quote"])
def test_an_answer_to_an_organiser_reaches_them_without_the_quote(ada, ben, announcement, shape):
    Player.objects.update(language="de")
    mails = answer_with(shape, announcement, "Ich bringe Würstchen mit.")
    message = only(mails, "message", ada)
    assert "Ich bringe Würstchen mit." in message.text
    assert [secret for secret in ("barbecue", announcement.reply_to, ben.email) if secret in message.text] == []
    assert "Ich bringe Würstchen mit." in only(mails, "answer", ben).text


@pytest.mark.parametrize("typed", ["Ja, gerne!", "say: Ja, gerne!"])
def test_a_bare_yes_or_chat_reaches_the_organiser_too(ada, announcement, typed):
    assert "“Ja, gerne!”" in only(answer(announcement, typed), "message", ada).text


def test_the_organiser_can_answer_and_the_words_are_not_kept(ada, ben, announcement):
    message = only(answer(announcement, "May I bring my dog?"), "message", ada)
    assert "Dogs are welcome." in only(answer(message, "Dogs are welcome."), "message", ben).text
    assert [mail.facts["said"] for mail in Mail.objects.filter(notice="tournament_message")] == ["", ""]


def test_prose_with_a_command_in_it_is_passed_on_and_asked_about(announcement):
    mails = answer(announcement, AMONG_PROSE.format("withdraw"))
    assert kinds(mails) == [("ada", "message"), ("ben", "answer"), ("ben", "question")]


@pytest.mark.slow
def test_messages_are_limited_and_their_writer_is_told(ada, announcement, settings):
    settings.RATE_LIMITS = True
    for number in range(MESSAGES_TO_ONE.most):
        only(answer(announcement, f"Thought number {number}"), "message", ada)
    (told,) = answer(announcement, "One more thought")
    assert "was not passed on" in told.text


@pytest.mark.parametrize(
    ("written", "passed"),
    [
        ("See https://example.org/play/abc/ please", "See […] please"),
        ("See <www.example.org> or example.org/play/abc", "See […] or […]"),
        ("I wrote to zatre+abc234@localhost", "I wrote to […]"),
        ("Bad luck.\nDeine Hand: 3 5\nYour hand: 1/2  3/4", "Bad luck."),
        ("I hold 1/2, 3/4 6/6 now", "I hold […] now"),
        ("On 3/5 at 19:30, room B12.", "On 3/5 at 19:30, room B12."),
    ],
)
def test_what_is_kept_back(written, passed):
    assert fit_to_pass_on(written) == passed


@pytest.mark.parametrize("typed", ["say: Can we start on Monday?", "Can we start on Monday?"])
def test_chat_before_the_start_reaches_the_host_who_can_answer(ada, typed):
    game = actions.challenge(ada, ["guest@example.org"], actions.Terms())
    mails = answer(only(collect(), "invitation"), typed)
    chat, receipt = only(mails, "chat", ada), only(mails, "answer")
    assert "Can we start on Monday?" in chat.text
    assert "not answered the invitation" in receipt.text
    back = only(answer(chat, "Monday suits me."), "chat")
    assert (back.to, "Monday suits me." in back.text) == ("guest@example.org", True)
    answer(receipt, "yes")
    assert fresh(game).status == Game.Status.PLAYING


def test_prose_in_a_running_game_is_not_chat(game):
    assert kinds(answer(only(collect(), "turn"), "I wonder what to do with my sixes.")) == [("ada", "refused")]
    assert not game.remarks.exists()


def test_the_answer_to_chat_quotes_it(game):
    assert "“Viel Glück!”" in only(answer(only(collect(), "turn"), "sag: Viel Glück!"), "answer").text
