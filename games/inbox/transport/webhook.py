"""Takes the replies and bounces that a mail provider posts to us. Anymail checks the credentials."""

import json
import logging
from typing import Any

from anymail.signals import tracking
from django.conf import settings
from django.dispatch import receiver
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.utils.module_loading import import_string
from django.views.decorators.csrf import csrf_exempt

from games.inbox.parsing import addresses_in, recipients_of
from games.inbox.parsing.closed import fit_to_limits
from games.inbox.receiving import mail_answered_at, receive_for
from games.inbox.transport.postings import READERS, Posting
from games.lib.redaction import describe
from games.outbox.provider import note_report

logger = logging.getLogger(__name__)


@csrf_exempt
def take_mail(request: HttpRequest) -> HttpResponse:
    """Anything but 200 makes the provider try again, so mail that will never be wanted gets 200 too."""
    view = _anymail_view("Inbound")
    if request.method != "POST":
        return _pass_to(view, request)
    view().run_validators(request)
    try:
        fields = request.POST if settings.MAIL_PROVIDER == "mailgun" else json.loads(request.body)
        posting = READERS[settings.MAIL_PROVIDER](fields)
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        logger.warning("%s posted something that is no mail: %s", settings.MAIL_PROVIDER, describe(error))
        return HttpResponseBadRequest("This is no inbound mail. Bounces go to /mail/bounces/.", "text/plain")
    _store(posting)
    return HttpResponse()


@csrf_exempt
def take_bounce(request: HttpRequest) -> HttpResponse:
    return _pass_to(_anymail_view("Tracking"), request)


def _anymail_view(kind: str) -> Any:
    provider = settings.MAIL_PROVIDER
    if not (provider and settings.ANYMAIL.get("WEBHOOK_SECRET")):
        raise Http404
    return import_string(f"anymail.webhooks.{provider}.{provider.title()}{kind}WebhookView")


def _pass_to(view: Any, request: HttpRequest) -> HttpResponse:
    response: HttpResponse = view.as_view()(request)
    return response


@receiver(tracking)
def _note(event: Any, **_: Any) -> None:
    note_report(event)


def _store(posting: Posting) -> None:
    raw = fit_to_limits(posting.raw)
    envelope = [address for address in addresses_in(posting.recipient) if mail_answered_at(address)]
    recipients = envelope or [*addresses_in(posting.recipient), *recipients_of(raw)]
    receive_for(recipients, raw, has_null_sender=posting.sender in ("", "<>"), can_wait=True)
