"""What a move by mail asks of the database, from the listener's RCPT until its mails are marked as sent."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import time_machine
from aiosmtpd.smtp import Envelope
from django.db import connection, connections
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import tasks
from games.inbox.transport.listener import Handler
from games.outbox.models import Mail
from tests.mailing import collect, only, sent


def statements_of_moves(moves):
    """Plays the one running game by mail, each reply an hour after its turn began. Yields each move's statements."""
    turn = only(collect(), "turn")
    with time_machine.travel(timezone.now()) as clock:
        for _ in range(moves):
            clock.shift(timedelta(hours=1))
            statements = _statements_of_reply(turn)
            receipt, turn = sent()
            assert (receipt.header("kind"), turn.header("kind")) == ("played", "turn")
            assert not Mail.objects.filter(state=Mail.State.WAITING).exists()
            yield statements


def _statements_of_reply(mail):
    """With BEGIN, COMMIT and savepoints. The listener works on a thread, so the rows must be committed."""
    envelope = Envelope()
    envelope.mail_from, envelope.original_content = mail.to, mail.reply(mail.example)
    log, loop, thread = CaptureQueriesContext(connection), asyncio.new_event_loop(), ThreadPoolExecutor(1)
    loop.set_default_executor(thread)
    try:
        thread.submit(log.__enter__).result()
        loop.run_until_complete(Handler().handle_RCPT(None, None, envelope, mail.reply_to, []))
        loop.run_until_complete(Handler().handle_DATA(None, None, envelope))
        thread.submit(tasks.read_mail).result()
        thread.submit(tasks.deliver_mail).result()
        thread.submit(log.__exit__, None, None, None).result()
        return thread.submit(lambda: [query["sql"] for query in log]).result()
    finally:
        thread.submit(connections.close_all).result()
        loop.close()
