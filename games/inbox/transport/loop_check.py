"""Sends one mail round the loop that the settings describe, a step at a time."""

import smtplib
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

from django.conf import settings
from django.core.mail import mailers
from django.core.mail.backends.smtp import EmailBackend as SMTPBackend
from django.utils import timezone
from django.utils.translation import gettext as _
lazy from anymail.exceptions import AnymailError

from games.inbox.models import Incoming
from games.inbox.parsing import read_reply
from games.inbox.transport import mailbox
from games.lib.text import one_line
from games.outbox import addresses, provider
from games.outbox.letters import Letter, paragraph
from games.outbox.message import build_message
from games.outbox.models import Mail
from games.outbox.notices import notice
from games.outbox.trial import TrialBackend

TIMEOUT_SECONDS = 60
LOOK_SECONDS = 0.5
PROGRESS_SECONDS = 5
TLS_ADVICE = "Check that the scheme in {} fits the port, and that the certificate is valid for this host name."
LOGIN_ADVICE = "Check the user and the percent-encoded password in {}. Some hosts want an app password."
WAYS_IN = {
    "listening": "Check the domain's MX record, the mail server's log, and that `up` or `listen` is running.",
    "fetching": "Check that the mailbox takes plus-addresses, and that no filter moves them to another folder or spam.",
    "webhook": "Check the domain's MX record, the provider's log, and the address and secret of its inbound webhook.",
}


class Broken(Exception):
    def __init__(self, step: str, cause: object, advice: str) -> None:
        super().__init__(f"The step “{step}” failed: {one_line(str(cause)).rstrip('.')}.\n{advice}")


@notice("loop_check")
def probe(mail: Mail) -> Letter:
    words = _("This mail tests the mail of {site}. Press Reply and send any text, to test the way back.")
    return Letter("check", _("Zatre: a test of the mail"), [paragraph(words.format(site=settings.SITE_URL))])


@dataclass(frozen=True)
class Check:
    seconds: float
    """How long to wait for the mail."""
    passed: Callable[[str], None]
    progress: Callable[[str], None]

    def run(self, address: str = "") -> None:
        """Without an address the mail goes straight to a reply address of ours. Raises `Broken`."""
        self._check_settings()
        if isinstance(mailer := mailers.default, SMTPBackend):
            self._check_smtp(mailer)
        account = mailbox.Account(**settings.IMAP) if settings.IMAP else None
        if account:
            self._check_imap(account)
        mail = self._send(address)
        if address:
            self.progress(f"Open the mail to {address} and reply to it.")
        self._await_return(mail, account)

    @contextmanager
    def _step(self, name: str, advice: str) -> Iterator[None]:
        try:
            yield
        except (*mailbox.FAULTS, AnymailError, UnicodeError) as error:
            raise Broken(name, error, advice) from None
        self.passed(name)

    def _check_settings(self) -> None:
        if isinstance(mailers.default, TrialBackend):
            raise Broken(
                "settings", "no mail leaves this machine", "Set EMAIL_URL. docs/operators/mail.md has the recipes."
            )
        if settings.MAIL_DOMAIN == "localhost" and not settings.TRIAL_MODE:
            raise Broken("settings", f"nobody can reply to {addresses.sender()}", "Set ZATRE_MAIL_DOMAIN.")
        self.passed("settings")

    def _connect(self, protocol: str, host: str, port: int, setting: str) -> None:
        with self._step(f"{protocol} connect", f"Check the firewall, and that {setting} should name {host}:{port}."):
            socket.create_connection((host, port), TIMEOUT_SECONDS).close()

    def _check_smtp(self, mailer: SMTPBackend) -> None:
        host, port, context = mailer.host, mailer.port, mailer.ssl_context
        self._connect("SMTP", host, port, "EMAIL_URL")
        has_tls = mailer.use_ssl or mailer.use_tls
        with ExitStack() as stack:
            with self._step("SMTP TLS" if has_tls else "SMTP greeting", TLS_ADVICE.format("EMAIL_URL")):
                smtp = (
                    smtplib.SMTP_SSL(host, port, timeout=TIMEOUT_SECONDS, context=context)
                    if mailer.use_ssl
                    else smtplib.SMTP(host, port, timeout=TIMEOUT_SECONDS)
                )
                stack.enter_context(closing(smtp))
                if mailer.use_tls:
                    smtp.starttls(context=context)
            if mailer.username:
                with self._step("SMTP login", LOGIN_ADVICE.format("EMAIL_URL")):
                    smtp.login(mailer.username, mailer.password)

    def _check_imap(self, account: mailbox.Account) -> None:
        self._connect("IMAP", account.host, account.port, "IMAP_URL")
        with ExitStack() as stack:
            with self._step(
                "IMAP greeting" if account.security == "none" else "IMAP TLS", TLS_ADVICE.format("IMAP_URL")
            ):
                box = stack.enter_context(mailbox.connected(account))
            with self._step("IMAP login", LOGIN_ADVICE.format("IMAP_URL")):
                mailbox.log_in(box, account)
            with self._step("IMAP folder", f"Check that “{account.folder}”, the folder in IMAP_URL, exists."):
                mailbox.open_folder(box, account)

    def _send(self, address: str) -> Mail:
        # The row never waits, so no worker sends it too.
        mail = Mail(notice=probe.name, state=Mail.State.SENT, sent_at=timezone.now())
        mail.address = address or addresses.reply_address(mail.token)
        mail.save()
        message = build_message(mail)
        assert message is not None
        advice = (
            f"Check that this account may send as {addresses.sender()}. If the sender's plus-address is refused, set "
            "ZATRE_PLAIN_SENDER=on. If our own reply address is refused, check that the way in is running."
        )
        with self._step("send", advice):
            message.send()
            provider.check_taken(message)
        return mail

    def _await_return(self, mail: Mail, account: mailbox.Account | None) -> None:
        start, told = time.monotonic(), 0.0
        while (incoming := Incoming.objects.filter(answers=mail).first()) is None:
            waited = time.monotonic() - start
            if waited >= self.seconds:
                raise self._where_it_is_stuck(mail, account)
            if waited >= told:
                self.progress(f"Waiting for the mail to come back: {waited:.0f} of {self.seconds:.0f} s.")
                told += PROGRESS_SECONDS
            time.sleep(LOOK_SECONDS)
        if bounce := read_reply(bytes(incoming.raw)).bounce:
            advice = "Check the address, and the domain's SPF, DKIM and DMARC records."
            raise Broken("arrival", f"the mail to {mail.address} bounced ({bounce.status or 'no status'})", advice)
        self.passed("arrival")
        self.passed("stored")

    def _where_it_is_stuck(self, mail: Mail, account: mailbox.Account | None) -> Broken:
        reply_address = addresses.reply_address(mail.token)
        cause = f"nothing came for {reply_address} within {self.seconds:.0f} s"
        missing = Broken("arrival", cause, WAYS_IN[settings.MAIL_COMES_BY])
        if account is None:
            return missing
        with self._step("arrival", "Check the IMAP server."), mailbox.connected(account) as box:
            mailbox.log_in(box, account)
            mailbox.open_folder(box, account)
            if not mailbox.has_mail_to(box, reply_address):
                raise missing
        advice = "Check that `up` or `fetch_mail` is running, with the same IMAP_URL and database."
        return Broken("stored", "the mail lies in the mailbox, and nothing fetches it", advice)
