"""Mail that no person wrote, and the failed deliveries among it."""

import re
from dataclasses import dataclass, field

from games.inbox.parsing.decoding import text_of
from games.inbox.parsing.mime import Part

LONGEST_REPORT = 50_000
LONGEST_WORDS = 600

_DAEMON = re.compile(r"(?:^|[<\s\"])(?:mailer[-_]?daemon|post_?master)(?:$|[@>\s\"])", re.IGNORECASE)
_STATUS = re.compile(r"(?<![\d.])[45]\.\d{1,3}\.\d{1,3}(?!\.?\d)")
_FIELD = re.compile(
    r"^(action|status|diagnostic-code|final-recipient|original-recipient)[ \t]*:\s{0,20}(.*(?:\n(?![\w-]+:).+){0,20})",
    re.IGNORECASE | re.MULTILINE,
)
_MESSAGE_ID = re.compile(r"^message-id:\s{0,20}(<[^<>\s]{1,500}>)", re.IGNORECASE | re.MULTILINE)
_ADDRESS = re.compile(r"(?<![\w.+'=-])[\w.+'=-]{1,64}@[\w.-]{0,254}\w")
_DELAY = re.compile(r"delayed|warning|still trying|will (?:be )?retr|not yet been", re.IGNORECASE)
_FAILURE = re.compile(
    r"undeliver|did not reach|(?:not be|n.t be|unable to|error|trouble|failed to) deliver|delivery\b.{0,40}\bfail"
    r"|permanent (?:fatal )?(?:error|failure)|\b55\d[ -]5\.\d|unzustellbar|nicht zugestellt|ikke leveres",
    re.IGNORECASE,
)
_REPLY_CODE = re.compile(r"\b5[0-5]\d[ -]")
_RETURNED_MAIL = re.compile(r"^(?:(?:received|return-path|message-id|dkim-signature):|\[Zatre\])", re.I | re.M)
_QUOTED_HEADER = re.compile(r"^[ \t]{0,8}(?:subject|betreff|emne|from|date|sent):.*", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Bounce:
    """A failed delivery. `message_id` is that of the returned mail; what the report does not give is empty."""

    is_permanent: bool
    status: str
    recipient: str
    message_id: str
    words: str = field(default="", compare=False)
    """What the mail host said. Many give the status 5.0.0 whatever the cause."""

    @property
    def reason(self) -> str:
        return f"{self.status} {self.words}".strip()


def is_automatic(mail: Part) -> bool:
    return (
        any(word != "no" for word in _first_words(mail, "auto-submitted"))
        or any(word in ("bulk", "junk", "list", "auto_reply") for word in _first_words(mail, "precedence"))
        or any(name in mail.headers for name in ("x-autoreply", "x-autorespond", "x-failed-recipients"))
        or "vacation" in _first_words(mail, "x-apple-action")  # iCloud marks its vacation replies in no other way.
        or any(part.content_type == "multipart/report" for part in mail.walk())
        or _is_from_daemon(mail)
    )


def bounce_in(mail: Part) -> Bounce | None:
    parts = list(mail.walk())
    returned = (_MESSAGE_ID.search(_start_of(part)) for part in reversed(parts) if _may_hold_headers(part))
    message_id = next((match[1] for match in returned if match), "")
    text = next((_start_of(part) for part in parts if part.content_type == "text/plain"), "")
    # What is quoted of our own mail holds names that players chose.
    prose, *returned_mail = _RETURNED_MAIL.split(_QUOTED_HEADER.sub("", text), maxsplit=1)
    for part in parts:
        if part.content_type in ("message/delivery-status", "message/global-delivery-status"):
            return _reported(_start_of(part), prose, message_id)
    is_report = mail.content_type == "multipart/report"
    if is_report and mail.parameter("report-type").lower() not in ("", "delivery-status"):
        return None
    if failed := mail.addresses("x-failed-recipients"):
        return _described(prose, failed[0], message_id)
    if not (is_report or _is_from_daemon(mail)) or _DELAY.search(prose):
        return None
    # An absence note has no envelope sender either, and its dates can look like a status.
    is_official = is_report or _is_signed_by_daemon(mail)
    has_signs = returned_mail or _status(prose) or _REPLY_CODE.search(prose)
    address = _ADDRESS.search(prose)
    if address and (_FAILURE.search(prose) or (is_official and has_signs)):
        return _described(prose, address[0].lower(), message_id)
    return None


def _first_words(mail: Part, name: str) -> list[str]:
    return [re.split(r"[\s;(]", value.lower())[0] for value in mail.headers.get_all(name, [])]


def _is_from_daemon(mail: Part) -> bool:
    return mail.header("return-path").replace(" ", "") == "<>" or _is_signed_by_daemon(mail)


def _is_signed_by_daemon(mail: Part) -> bool:
    senders = mail.addresses("from")
    return not senders or any(_DAEMON.search(sender) for sender in (*senders, mail.header("return-path")))


def _may_hold_headers(part: Part) -> bool:
    return part.content_type.startswith(("message/", "text/")) and part.content_type != "text/html"


def _start_of(part: Part) -> str:
    return text_of(Part(part.headers, part.body[:LONGEST_REPORT], ()))


def _reported(report: str, prose: str, message_id: str) -> Bounce | None:
    """The first failure in a delivery status notification (RFC 3464)."""
    for block in report.split("\n\n"):
        fields = {name.lower(): " ".join(value.split()) for name, value in _FIELD.findall(block)}
        if fields.get("action", "").lower().startswith("fail"):
            status = _status(fields.get("status", ""))
            # After forwarding, the original recipient is the address that we know.
            named = fields.get("original-recipient") or fields.get("final-recipient", "")
            recipient = named.rpartition(";")[2].strip("<> ").lower()
            diagnostic = re.sub(r"^[\w-]+ ?; ?", "", fields.get("diagnostic-code", ""))[:LONGEST_WORDS]
            words = diagnostic or _said_of(recipient, prose)
            return Bounce(not status.startswith("4"), status, recipient, message_id, words)
    return None


def _described(prose: str, recipient: str, message_id: str) -> Bounce:
    """Exim, qmail and others tell of a failure in words."""
    status = _status(prose)
    return Bounce(not status.startswith("4"), status, recipient, message_id, _said_of(recipient, prose))


def _said_of(recipient: str, prose: str) -> str:
    """From the paragraph that names the recipient. What comes before is the same in each of that host's bounces."""
    paragraphs = prose.split("\n\n")
    first = next((number for number, paragraph in enumerate(paragraphs) if recipient in paragraph.lower()), 0)
    return " ".join(" ".join(paragraphs[first:]).split())[:LONGEST_WORDS]


def _status(text: str) -> str:
    match = _STATUS.search(text)
    return match[0] if match else ""
