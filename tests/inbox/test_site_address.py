"""Mail to the address that we write from, by each way in."""

import smtplib
from datetime import timedelta

import pytest
from django.utils import timezone

from games.inbox.models import Incoming
from games.inbox.receiving import receive_for
from games.inbox.transport.fetching import fetch_once
from games.inbox.unread import read_unread
from games.outbox.message import build_probe
from games.players.accounts import add_player
from games.players.models import Player
from tests.inbox.test_fetching import account, account_at, server  # noqa: F401
from tests.inbox.test_webhook import post_fields  # noqa: F401
from tests.live.mail_servers import nested
from tests.live.post import send
from tests.mail_clients import AUTOMATIC
from tests.mailing import answer, collect, kinds, only
from tests.playing import fresh, play, start_game

SITE = "zatre@localhost"


@pytest.fixture
def turn(game):
    return only(collect(), "turn")


def written(text, sender="ada@example.org", answers="", headers=""):
    parent = f"In-Reply-To: {answers}\r\n" if answers else ""
    return f"From: {sender}\r\nTo: Zatre <{SITE}>\r\nSubject: Hi\r\n{parent}{headers}\r\n{text}\r\n".encode()


def move_for(turn, sender=None):
    return written(turn.example, sender or turn.to, turn.message["Message-ID"])


def after(raw, recipients=(SITE,), **options):
    receive_for(recipients, raw, **options)
    read_unread()
    return collect()


@pytest.mark.slow
def test_a_reply_by_smtp_plays(smtp_port, game, turn):
    send(smtp_port, turn.to, SITE.upper(), move_for(turn))
    read_unread()

    assert fresh(game).turn == 2


def test_a_reply_by_imap_plays(server, account, game, turn):  # noqa: F811
    server.put(move_for(turn))
    fetch_once(account)
    read_unread()

    assert fresh(game).turn == 2


@pytest.mark.parametrize("provider", ["mailgun", "mailjet", "postmark"])
def test_a_reply_by_webhook_plays(post_fields, game, turn, provider):  # noqa: F811
    headers = {"From": turn.to, "To": SITE, "In-Reply-To": str(turn.message["Message-ID"])}
    fields = {
        "mailgun": {"body-mime": move_for(turn).decode(), "sender": turn.to, "recipient": SITE},
        "mailjet": {"Headers": headers, "Text-part": turn.example, "Sender": turn.to, "Recipient": SITE},
        "postmark": {"RawEmail": move_for(turn).decode(), "OriginalRecipient": SITE},
    }
    assert post_fields(provider, fields[provider]) == 200
    read_unread()

    assert fresh(game).turn == 2


def test_a_guessable_id_or_one_in_references_plays_nothing(game, turn):
    references = f"References: {turn.message['Message-ID']}\r\n"
    mails = after(written(turn.example, answers=f"<game-{game.pk}@localhost>", headers=references))

    assert (fresh(game).turn, kinds(mails), Incoming.objects.count()) == (1, [("ada", "answer")], 0)


@pytest.mark.parametrize(("sender", "told"), [("ben@example.org", [("ben", "answer")]), ("eve@example.org", [])])
def test_the_message_id_serves_only_its_own_player(game, turn, sender, told):
    assert (kinds(after(move_for(turn, sender))), fresh(game).turn) == (told, 1)


def test_a_reply_to_an_earlier_turn_plays_nothing(game, turn):
    play(game)
    play(game)
    later = only(collect(), "turn")

    only(after(written(later.example, answers=turn.message["Message-ID"])), "refused")
    assert fresh(game).turn == 3


def test_a_reply_to_both_addresses_acts_once(turn):
    raw = written("help", answers=turn.message["Message-ID"], headers=f"Cc: {turn.reply_to}\r\n")

    assert kinds(after(raw) + after(raw, [turn.reply_to])) == [("ada", "answer")]


def test_any_other_mail_only_brings_the_games_which_can_be_played_from_there(game, turn):
    listed = only(after(written("vacation 7")), "answer")

    assert "played and changed nothing" in listed.text
    assert Player.objects.get(username="Ada").away_until is None
    answer(listed, listed.example)
    assert fresh(game).turn == 2


def test_the_games_come_once_an_hour_even_without_rate_limits(turn, settings, time_machine):
    settings.RATE_LIMITS, start, counts = False, timezone.now(), []
    for minutes in (0, 1, 59, 61, 62):
        time_machine.move_to(start + timedelta(minutes=minutes))
        counts.append(len(after(written(f"Hello {minutes}"))))

    assert counts == [1, 0, 0, 1, 0]


def test_a_deactivated_player_gets_nothing(turn):
    Player.objects.update(is_active=False)

    assert after(written("games")) == []


def test_automatic_mail_and_our_own_get_no_answer(turn):
    add_player("Club", SITE)
    probe = build_probe().message().as_bytes()
    shapes = [shape(turn.message, turn.example) for shape in AUTOMATIC.values()]

    for raw in (probe, probe.replace(b"Auto-Submitted", b"X-Dropped"), *shapes):
        assert after(raw.replace(turn.reply_to.encode(), SITE.encode())) == []
    assert after(written("games"), has_null_sender=True) == []


@pytest.mark.slow
def test_smtp_answers_members_and_strangers_alike(smtp_port, turn):
    def answers_to(sender):
        with smtplib.SMTP("127.0.0.1", smtp_port) as smtp:
            smtp.ehlo("test")
            bodies = (written("games", sender), written("games", sender), f"From: {sender}\r\n".encode() + nested(21))
            return [(smtp.mail(sender), smtp.rcpt(SITE), smtp.data(body)) for body in bodies]

    assert answers_to("ada@example.org") == answers_to("eve@example.org")
    assert kinds(collect()) == [("ada", "answer")]


def test_a_shared_mailbox_keeps_what_is_for_people(server, account, turn):  # noqa: F811
    server.put(written("Dear board, when is the next meeting?"))
    server.put(written("Can I bring a friend on Friday?\r\n\r\nhelp"))
    server.put(written("accept", answers="<from-the-treasurer@localhost>"))
    server.put(written("yes"))
    server.put(written("games", "eve@example.org"))
    assert (fetch_once(account), collect()) == (0, [])

    server.put(written("Partien"))
    assert (fetch_once(account), server.numbers("SEEN"), kinds(collect())) == (1, [6], [("ada", "answer")])


@pytest.mark.parametrize(
    ("verified", "sender", "is_same"),
    [
        ("kim@müller.example", "kim@xn--mller-kva.example", True),
        ("kim@xn--mller-kva.example", "Kim@MÜLLER.example", True),
        ("kim.berg@gmail.com", "kimberg@googlemail.com", True),
        ("kimberg@googlemail.com", "K.im.Berg@gmail.com", True),
        ("kim.berg@example.org", "kimberg@example.org", False),
        ("kim@straße.example", "kim@strasse.example", False),
        ("kim@gmail.com", "kim@gmail.com.example", False),
    ],
)
def test_another_spelling_is_the_same_sender(ben, verified, sender, is_same):
    game = start_game(add_player("Kim", verified), ben)
    turn = only(collect(), "turn")

    assert len(after(written("Hello", sender))) == is_same
    after(written(turn.example, sender), [turn.reply_to])
    assert fresh(game).turn == 1 + is_same
    after(written("vacation 2", sender, turn.message["Message-ID"]))
    assert (Player.objects.get(username="Kim").away_until is not None) == is_same
