"""Takes replies from an IMAP mailbox. A bookmark, and not the mark "read", says which mail is new."""

import logging
import time
from datetime import date, timedelta
from typing import NoReturn

from django.db import close_old_connections
from django.utils import timezone
from imap_tools.mailbox import BaseMailBox

from games.clocks.outages.deferrals import note_deferral
from games.clocks.outages.heartbeats import beat
from games.clocks.outages.models import Cause
from games.inbox.models import Bookmark
from games.inbox.parsing import LARGEST_MAIL, recipients_of
from games.inbox.parsing.closed import fit_to_limits, strip_content
from games.inbox.parsing.heading import Heading, heading_of
from games.inbox.receiving import mails_answered_at, receive_for
from games.inbox.site_address import is_from_a_person, mail_named_in
from games.inbox.strays import may_have_lost
from games.inbox.transport import mailbox
from games.inbox.transport.mailbox import Account
from games.lib.redaction import describe
from games.lib.text import one_line
from games.outbox.models import Mail
from games.players.senders import player_writing_from

logger = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 1
SLOWEST_RETRY_SECONDS = 60
HICCUP = timedelta(seconds=30)
"""Hosts drop a connection now and then, which must not start the grace each time."""


def fetch_once(account: Account) -> int:
    """Returns how many mails were stored. Raises one of `mailbox.FAULTS`."""
    with mailbox.connected(account) as box:
        mailbox.log_in(box, account)
        return _take_new_mail(box, account)


def fetch_for_ever(account: Account) -> NoReturn:
    pause, failing_since = FIRST_RETRY_SECONDS, None
    while True:
        try:
            with mailbox.connected(account) as box:
                mailbox.log_in(box, account)
                while True:
                    close_old_connections()
                    # What arrives during a pass is not announced again, so only an empty pass is followed by a wait.
                    if not _take_new_mail(box, account):
                        mailbox.wait_for_news(box)
                    pause, failing_since = FIRST_RETRY_SECONDS, None
        except Exception as error:
            is_ours = not isinstance(error, mailbox.FAULTS)
            words = describe(error) if is_ours else one_line(str(error))
            logger.warning("Could not fetch from %s. Next try in %s s. %s", account, pause, words, exc_info=is_ours)
        failing_since = failing_since or timezone.now()
        time.sleep(pause)
        if timezone.now() - failing_since > HICCUP:
            # The host may be turning replies away, and one that it has taken may need our answer before the deadline.
            note_deferral(since=failing_since)
        pause = min(2 * pause, SLOWEST_RETRY_SECONDS)


def _take_new_mail(box: BaseMailBox, account: Account) -> int:
    start = timezone.now()
    validity = mailbox.open_folder(box, account)
    bookmark, _is_new = Bookmark.objects.get_or_create(folder=f"{account} {validity}")
    stored = 0
    for uid in mailbox.uids_after(box, bookmark.last_uid, _first_day()):
        if _store(box, uid):
            stored += 1
            mailbox.mark_read(box, uid)
        Bookmark.objects.filter(pk=bookmark.pk, last_uid__lt=uid).update(last_uid=uid)
    beat(Cause.FETCHING, at=start)
    return stored


def _first_day() -> date:
    """No reply is older than our first mail. The margin is for the time zone, which IMAP's search ignores."""
    first = Mail.objects.order_by("pk").values_list("queued_at", flat=True).first()
    return (first or timezone.now()).date() - timedelta(days=2)


def _store(box: BaseMailBox, uid: int) -> bool:
    cover = mailbox.cover_of(box, uid)
    if cover is None:
        return False
    headers = fit_to_limits(cover.headers)
    recipients = recipients_of(headers)
    if not _may_be_for_us(heading_of(headers), recipients):
        return False
    raw = strip_content(cover.headers) if cover.size > LARGEST_MAIL else mailbox.download(box, uid)
    return bool(raw) and receive_for(recipients, fit_to_limits(raw), at=cover.arrived_at, is_shared_mailbox=True)


def _may_be_for_us(heading: Heading, recipients: tuple[str, ...]) -> bool:
    """Any other mail is not even downloaded. Only the body tells a bounce of ours, or a bare command."""
    if heading.is_automatic or mails_answered_at(recipients) or may_have_lost(recipients):
        return True
    if not is_from_a_person(heading, recipients):
        return False
    return bool(mail_named_in(heading) if heading.in_reply_to else player_writing_from(heading.sender))
