"""What differs when a mail provider does the sending. Anymail speaks each one's API."""

from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
lazy from anymail.exceptions import AnymailAPIError
lazy from anymail.signals import AnymailTrackingEvent, EventType, RejectReason

from games.outbox.bounces import note_bounce
from games.outbox.models import Mail


def is_sending() -> bool:
    return str(settings.MAILERS["default"]["BACKEND"]).startswith("anymail.")


def label(message: Any, mail: Mail) -> None:
    """Providers choose their own envelope sender and Message-ID, but repeat this label when they report a bounce."""
    message.metadata = {"mail": str(mail.pk)}
    if not is_sending():
        return
    # Beside a From header, Anymail asks for an envelope sender. Mailjet allows that only by special permission.
    message.from_email = message.extra_headers.pop("From")
    if settings.MAIL_PROVIDER == "mailjet":
        del message.extra_headers["Message-ID"]  # Mailjet refuses a mail that brings one.


def check_taken(message: EmailMessage) -> None:
    """Anymail reports Mailjet's refusals as a status, and raises nothing."""
    status = getattr(message, "anymail_status", None)
    if status and "failed" in status.status:
        raise AnymailAPIError(response=status.esp_response, status_code=status.esp_response.status_code)


def note_report(event: AnymailTrackingEvent) -> None:
    """Of all that a provider can report, only a failed delivery matters."""
    if event.event_type in (EventType.BOUNCED, EventType.REJECTED) and (mail := _reported_mail(event)):
        note_bounce(mail, _is_permanent(event), _words_of(event))


def _words_of(event: AnymailTrackingEvent) -> str:
    """Anymail leaves out Mailjet's `error` and `comment`. With no reason given, the provider's verdict stands."""
    given = (event.mta_response or event.description, event.esp_event.get("comment"), event.esp_event.get("error"))
    return " ".join(str(words) for words in given if words) or ("Hard bounce" if _is_permanent(event) else "")


def _reported_mail(event: AnymailTrackingEvent) -> Mail | None:
    """Another site may share the account, so the address must fit too. A mail that left by SMTP has no label."""
    sent, number = Mail.objects.filter(address__iexact=event.recipient or ""), str(event.metadata.get("mail", ""))
    return (sent.filter(pk=number) if number.isdecimal() else sent.filter(message_id=event.message_id)).first()


def _is_permanent(event: AnymailTrackingEvent) -> bool:
    if event.event_type == EventType.REJECTED:
        return event.reject_reason in (RejectReason.BOUNCED, RejectReason.INVALID)
    # Anymail does not tell these soft bounces, Postmark's and Mailjet's, from hard ones.
    return bool(event.esp_event.get("Type", "HardBounce") == "HardBounce" and event.esp_event.get("hard_bounce", True))
