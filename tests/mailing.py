"""Mail in both directions, inside the test's own process."""

from django.core import mail as django_mail

from games.inbox.receiving import mail_answered_at, receive
from games.inbox.unread import read_unread
from games.outbox.delivery import deliver_due
from tests.live.post import parse
from zatre_site.environment import SMTP_BACKEND, TRIAL_BACKEND


def use_smtp_server(settings, port, **options):
    settings.MAILERS = {"default": {"BACKEND": SMTP_BACKEND, "OPTIONS": {"host": "127.0.0.1", "port": port, **options}}}


def use_trial_mailbox(settings, data_directory):
    settings.DATA_DIR, settings.MAILERS = data_directory, {"default": {"BACKEND": TRIAL_BACKEND}}


def collect(at=None):
    """Sends what is due, and returns all that has left since the last call."""
    deliver_due(at)
    return sent()


def sent():
    """All that has left since the last call."""
    mails = [parse(message.message().as_bytes(), message.from_email) for message in django_mail.outbox]
    django_mail.outbox.clear()
    return mails


def only(mails, kind, to=None):
    (mail,) = [mail for mail in mails if mail.header("kind") == kind and (to is None or mail.to == to.mail_address)]
    return mail


def kinds(mails):
    return sorted((mail.to.partition("@")[0], mail.header("kind")) for mail in mails)


def arrive(mail, raw, **options):
    """Stores an answer to a mail of ours, and leaves it unread."""
    receive(raw, mail_answered_at(mail.reply_to), **options)


def answer(mail, typed):
    """Replies, and returns the mail that follows."""
    arrive(mail, mail.reply(typed))
    read_unread()
    return collect()
