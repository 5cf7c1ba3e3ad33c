from datetime import timedelta

import time_machine
from django.contrib.sessions.models import Session
from django.core.mail import EmailMessage
from django.utils import timezone

from games.inbox.models import Incoming
from games.inbox.unread import read_unread
from games.jobs import retention
from games.jobs.sweep import sweep_now
from games.outbox import trial
from tests.mailing import arrive, collect, only


def test_old_mail_is_erased_in_batches_and_still_stops_a_duplicate(game, monkeypatch):
    monkeypatch.setattr(retention, "BATCH", 1)
    mail, now = only(collect(), "turn"), timezone.now()
    first = mail.reply("say: hello")
    for raw in (first, mail.reply("say: again")):
        arrive(mail, raw)
    read_unread()
    arrive(mail, mail.reply("say: unread"))

    for days, kept in ((29, 3), (31, 2), (31, 1), (31, 1)):
        retention.forget_old(now + timedelta(days=days))
        assert sum(bool(incoming.raw) for incoming in Incoming.objects.all()) == kept
    arrive(mail, first)
    assert Incoming.objects.count() == 3


def test_the_sweep_drops_expired_sessions_and_old_trial_mail(client, ada, settings, tmp_path):
    settings.DATA_DIR, settings.HAS_TRIAL_MAILBOX = tmp_path, True
    for days in (91, 1):
        with time_machine.travel(timezone.now() - timedelta(days=days)):
            client.cookies.clear()
            client.force_login(ada)
            trial.TrialBackend().send_messages([EmailMessage(f"{days} days", to=[ada.email])])

    sweep_now()

    assert Session.objects.get().expire_date > timezone.now()
    assert [trial.read(number)["Subject"] for number in trial.numbers()] == ["1 days"]
