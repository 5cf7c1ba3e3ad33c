import pytest

from games.inbox.parsing import Command, read_reply
from tests.inbox.parsing.mails import played, raw_mail

BARE = "accept decline show resign confirm vacation games standings rematch help enter withdraw ready forgive"


@pytest.mark.parametrize("name", BARE.split())
@pytest.mark.parametrize("spell", [str.lower, str.upper, "{}.".format, "{}!".format])
def test_a_word_alone_on_a_line_is_a_command(name, spell):
    reading = read_reply(raw_mail(f"Hello\n{spell(name)}\nAda"))
    assert (reading.kind, reading.command) == ("command", Command(name, ""))


@pytest.mark.parametrize(
    ("line", "name", "argument"),
    [
        ("Try 3/5 M50 down.", "try", "3/5 M50 down"),
        ("Say: Well played!", "say", "Well played!"),
        ("say: 3/5 M50 down", "say", "3/5 M50 down"),
        ("vacation 14", "vacation", "14"),
        ("Vacation 14 days!", "vacation", "14"),
        ("vacation OFF", "vacation", "off"),
        ("bye 3", "bye", "3"),
        ("give 24 hours", "give", "24"),
    ],
)
def test_a_command_with_an_argument(line, name, argument):
    assert read_reply(raw_mail(line)).command == Command(name, argument)


@pytest.mark.parametrize(
    "text",
    [
        *("bye", "Bye!", "give", "give up", "Say hello to Ben", "say:", "try harder", "resign?", "I play", "shows"),
        *("Thanks\n-- \nHelp", "Regards,\nAda\nGames", "Sent from my phone\n\n> Hello\n\nConfirm", "> resign"),
    ],
)
def test_prose_and_signatures_give_no_command(text):
    assert played(raw_mail(text)) == "nothing"


def test_two_commands_are_ambiguous_unless_they_are_the_same():
    assert played(raw_mail("accept\ndecline")) == "ambiguous"
    assert played(raw_mail("accept\nAccept!")) == "command"


def test_chat_comes_along_with_a_command():
    reading = read_reply(raw_mail("say: Well played\n\nresign\nsay: Another?"))
    assert (reading.command, reading.chat) == (Command("resign"), "Well played\nAnother?")
