import pytest

from games.engine.notation import read_move
from games.inbox.parsing import read_reply
from tests.inbox.parsing.mails import multipart, played, raw_mail

CARD, OPENING = "M50=3 M51=5", "M50=3 M51=5 N50=6 N51=6"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3/5 M50 down\n\nAgain:\n5/3 M51 up", CARD),
        ("3/5 M50 down\n3/5 M50 down", CARD),
        ("3/5 M50 down\n\n6/6 N50 down", "ambiguous"),
        ("3/5 M50 down\n\n6/6 N50 down\n\n \n\nAda", OPENING),
        ("3/5 M50 down\nresign", "ambiguous"),
        ("3/5 M50 down\nsay: good luck", CARD),
        ("Tomorrow.\n-- \nAda\n3/5 M50 down", "nothing"),
        ("3/5 M50 down\n--\nAda\nA1=1 B1=1", CARD),
        ("3/5 M50 down\n\nKind regards,\nAda\nB12:3", CARD),
        ("3/5 M50 down\n\nCheers, Ada\nPS no:\n3/5 M50 up", "ambiguous"),
        ("-- \nAda\n\n> Your move?\n\n3/5 M50 down", CARD),
    ],
)
def test_which_lines_make_the_move(text, expected):
    assert played(raw_mail(text)) == expected


def test_outlook_double_spaces_adjacent_lines():
    headers = "From: ada@player.example\nX-Mailer: Microsoft Outlook 16.0"
    assert played(raw_mail("3/5 M50 down\n\n6/6 N50 down\n\n", headers=headers)) == OPENING


@pytest.mark.parametrize(
    ("plain", "rich", "expected"),
    [
        ("3/5 M50 down\n\n6/6 N50 down", "<p>3/5 M50 down</p>\n<p>6/6 N50 down</p>", OPENING),
        ("", "<p>3/5 M50 down</p>", CARD),
        ("This mail is in HTML.", "<p>3/5 M50 down</p>", CARD),
        ("*3/5 M50 down*", "<b>3/5 M50 down</b>", CARD),
        ("3/5 M50 down", "<p>3/5 M50 up</p>", "ambiguous"),
        ("Oops\n\n3/5 M50 down", "Oops<blockquote>3/5 M50 down</blockquote>", "nothing"),
        ("Oops\n\n> 3/5 M50 down", "Oops<div style='border-left: 1px solid'>3/5 M50 down</div>", "nothing"),
        ("3/5 M50 up\n3/5 M50 down", "<s>3/5 M50 up</s><br>3/5 M50 down", CARD),
        ("I had better not play\n3/5 M50 down", "I had better not play 3/5 M50 down", "nothing"),
        ("3/5 M50 down\n6/6 N50 down", "3/5 M50 down 6/6 N50 down", OPENING),
    ],
)
def test_the_plain_and_html_versions_check_each_other(plain, rich, expected):
    assert played(multipart("alternative", ("text/plain", plain), ("text/html", rich))) == expected


def test_an_ambiguous_mail_lists_its_moves():
    assert read_reply(raw_mail(f"{CARD}\nor\nL51=5 L52=3")).moves == (read_move(CARD), read_move("L51=5 L52=3"))


def test_a_digest_is_answered_with_a_line_for_each_game():
    reading = read_reply(raw_mail("Game 12: 3/5 M50 down\n6/6 N50 down\ngame 7: M50=3 M51=5\ngame 9: later"))
    assert (reading.kind, reading.moves) == ("move", ())
    assert reading.game_moves == ((12, read_move(OPENING)), (7, read_move(CARD)))


@pytest.mark.parametrize("second", ["game 12: 3/5 M50 up", "\n3/5 M50 up", "resign"])
def test_a_digest_answer_that_asks_for_two_things_is_ambiguous(second):
    assert played(raw_mail(f"game 12: 3/5 M50 down\n{second}")) == "ambiguous"


@pytest.mark.parametrize(
    ("text", "near_miss"),
    [
        ("Hello\nNot 3/5 M50 down\n3/5 M50", "Not 3/5 M50 down"),
        ("3/5 M50", "3/5 M50"),
        ("M50=3 and M51=5" + "?" * 99, "M50=3 and M51=5" + "?" * 65),
        ("See you on 3/5 in room B12!", ""),
        ("> Example: 3/5 M50 down", ""),
        ("3/5 M50 down\nnot 3/5 M50 up", "3/5 M50 down"),
    ],
)
def test_a_near_miss_is_the_first_attempt_at_a_move(text, near_miss):
    assert read_reply(raw_mail(text)).near_miss == near_miss
