"""What a move by mail costs, in statements and in parsing."""

from unittest.mock import patch

import pytest

from games.inbox.parsing import TooMuch, check_limits, mime, read_reply, recipients_of
from games.outbox import delivery
from tests.mail_clients import REPLIES
from tests.mailing import collect, kinds, only
from tests.playing import play
from tests.statements import statements_of_moves
from tests.tournaments.running import started


@pytest.mark.slow
def test_a_move_by_mail_with_its_mails_makes_at_most_40_statements(transactional_db, game, settings):
    settings.RATE_LIMITS = True

    for statements in statements_of_moves(3):
        assert len(statements) <= 40, "\n".join(statements)


@pytest.mark.slow
def test_a_tournaments_clock_adds_few(transactional_db, ada, ben):
    started(ada, [ada, ben], rounds=1)

    for statements in statements_of_moves(3):
        assert len(statements) <= 46, "\n".join(statements)


@pytest.mark.slow
def test_a_reply_is_parsed_once(transactional_db, game):
    with patch.object(mime, "_part", wraps=mime._part) as part:
        list(statements_of_moves(1))

    assert [call.args[1] for call in part.call_args_list].count(0) == 1


@pytest.mark.parametrize("header", [b"Content-Type", b"CONTENT-type \t"])
def test_the_shortest_mail_that_is_too_deep_is_refused_at_the_door(header):
    level = header + b": message/rfc822\n\n"

    check_limits(level * mime.DEEPEST_NESTING)
    read_reply(level * mime.DEEPEST_NESTING)
    with pytest.raises(TooMuch, match="nested"):
        check_limits(level * (mime.DEEPEST_NESTING + 1))


def test_the_headers_alone_give_the_recipients(game):
    turn = only(collect(), "turn")

    for shape in REPLIES.values():
        raw = shape(turn.message, turn.example)
        assert recipients_of(raw) == read_reply(raw).recipients != ()


def test_a_mail_that_is_queued_while_the_last_one_leaves_needs_no_new_task(game, monkeypatch):
    send = delivery.send

    def send_and_move(*given):
        monkeypatch.setattr(delivery, "send", send)
        play(game)
        return send(*given)

    monkeypatch.setattr(delivery, "send", send_and_move)

    assert kinds(collect()) == [("ada", "turn"), ("ben", "turn")]
