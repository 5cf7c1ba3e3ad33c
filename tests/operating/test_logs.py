import logging
import re
from smtplib import SMTPRecipientsRefused

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.core.signing import Signer

from games import tasks
from games.lib.redaction import redact
from games.outbox.models import Mail
from games.players.tokens import issue_token
from tests.mailing import answer, collect, only
from zatre_site.monitoring.logs import SafeLine


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("<ZATRE+ABCDEFGHIJKLMNOPQRSTU234@X.ORG>", "<ZATRE+[hidden]@X.ORG>"),
        ("/accounts/password/reset/key/1-abc-def/", "/accounts/password/reset/key/[hidden]/"),
        ("/calendar/abc.ics", "/calendar/[hidden]"),
        ("redis://:secret@host/0", "redis://[hidden]@host/0"),
        ("Your code is BCDF-GHJK.", "Your code is [hidden]."),
        ("Your tiles: 3 5 2.", "Your tiles: [hidden]."),
        ("550 5.1.1 <ada@example.org> at /games/3/4/", "550 5.1.1 <ada@example.org> at /games/3/4/"),
    ],
)
def test_secrets_are_known_by_their_shape(text, safe):
    assert redact(text) == safe


def test_failures_during_play_leave_no_secret(game, ada, client, caplog, monkeypatch):
    token, key, hand = issue_token(ada, "test"), Signer().sign("1"), repr(game.position.hands)
    mail = only(collect(), "turn")
    client.post("/accounts/login/code/", {"email": ada.email})
    code = re.search(r"[A-Z]{4}-[A-Z]{4}", Mail.objects.get(notice="account").facts["body"])[0]

    def crash(*_arguments, **_options):
        raise ValueError(f"{hand}\n{game.seed}") from OSError(f"{token} {mail.reply_to}")

    def refuse(_self, messages):
        quoted = f"4.2.0 {messages[0].from_email} {' '.join(messages[0].body.split())} 3/5"
        raise SMTPRecipientsRefused({messages[0].to[0]: (450, quoted.encode())})

    monkeypatch.setattr(EmailBackend, "send_messages", refuse)
    Mail.objects.filter(notice="turn").update(state="waiting")
    for target in ("games.inbox.unread.answer", "games.jobs.sweep.sweep_now", "django.core.signing.Signer.unsign"):
        monkeypatch.setattr(target, crash)
    answer(mail, mail.example)
    tasks.sweep.apply()
    client.cookies.clear()
    client.raise_request_exception = False
    assert client.get(f"/unsubscribe/{key}/").status_code == 500

    lines = [SafeLine().format(record) for record in caplog.records if record.levelno >= logging.WARNING]
    log = "\n".join([*lines, *Mail.objects.values_list("error", flat=True)])
    for expected in ("Could not send", "Could not deal with", "games.tasks.sweep", "/unsubscribe/", " crash", "4.2.0"):
        assert expected in log
    secrets = [token, key[2:], hand, code, game.seed, "3/5", *Mail.objects.values_list("token", flat=True)]
    assert [secret for secret in secrets if secret in log] == []
    assert not any("\n" in line for line in lines)
