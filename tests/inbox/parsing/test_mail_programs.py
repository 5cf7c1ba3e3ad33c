import pytest

from games.inbox.parsing import Command, read_reply
from tests.inbox.parsing.mails import played, turn_mail
from tests.mail_clients import AUTOMATIC, REPLIES


@pytest.mark.parametrize("program", REPLIES)
@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("3/5 M50 down", "M50=3 M51=5"),
        ("M50=3 M51=5", "M50=3 M51=5"),
        ("3/5 M50 down\n6/6 N50 down", "M50=3 M51=5 N50=6 N51=6"),
        ("1/6 L49 right", "L49=1 M49=6"),
        ("Thanks, I will move tomorrow", "nothing"),
        ("", "nothing"),
        ("3/5 M50 down\nor rather\n3/5 M50 up", "ambiguous"),
    ],
)
def test_a_reply_plays_what_was_typed_and_nothing_from_the_quote(program, typed, expected):
    assert played(REPLIES[program](turn_mail(), typed)) == expected


@pytest.mark.parametrize("program", REPLIES)
def test_a_reply_gives_its_command_and_addresses(program):
    reading = read_reply(REPLIES[program](turn_mail(), "vacation 3"))
    assert reading.command == Command("vacation", "3")
    assert (reading.sender, reading.recipients) == ("ada@player.example", ("play+token@zatre.example",))


@pytest.mark.parametrize("program", AUTOMATIC)
def test_automatic_mail_asks_for_nothing(program):
    reading = read_reply(AUTOMATIC[program](turn_mail(), "3/5 M50 down"))
    assert (reading.kind, reading.moves, reading.command) == ("automatic", (), None)
    assert (reading.bounce is not None) == (program in ("no_such_user", "exim_bounce"))
