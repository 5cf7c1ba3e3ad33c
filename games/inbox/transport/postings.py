"""The mail in what a provider posts. Pure.

Anymail would parse each header with the standard library, which raises for many that real mail has, such as a second
`To`. Here a header is only passed on.
"""

import json
import re
from base64 import encodebytes
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

Fields = Mapping[str, Any]
Headers = Iterable[tuple[str, Any]]

BOUNDARY = "=_zatre_part_="
"""Base64 cannot hold it. A random one would make a second posting pass for a new mail."""

_HEADER_NAME = re.compile(r"[!-9;-~]+")
_MEDIA_TYPE = re.compile(r"[\w.+-]+/[\w.+-]+", re.ASCII)


@dataclass(frozen=True)
class Posting:
    raw: bytes
    recipient: str
    sender: str | None
    """Both are the envelope's. None if the provider does not say."""


def _mailgun(form: Fields) -> Posting:
    if "body-mime" in form:
        raw = _encoded(form["body-mime"])
    else:
        raw = _assembled(json.loads(form["message-headers"]), form.get("body-plain"), form.get("body-html"), [])
    return Posting(raw, form.get("recipient") or "", form.get("sender"))


def _mailjet(event: Fields) -> Posting:
    attachments = [
        (_media_type(_flattened(part.get("Headers"))), event.get(part["ContentRef"]))
        for part in event.get("Parts") or []
        if "Attachment" in (part.get("ContentRef") or "")
    ]
    raw = _assembled(_flattened(event["Headers"]), event.get("Text-part"), event.get("Html-part"), attachments)
    return Posting(raw, event.get("Recipient") or "", event.get("Sender"))


def _postmark(event: Fields) -> Posting:
    headers = [(header["Name"], header["Value"]) for header in event.get("Headers") or []]
    # Postmark puts the envelope sender first. A later Return-Path came with the mail.
    sender = headers[0][1] if headers and headers[0][0].lower() == "return-path" else None
    if event.get("RawEmail"):
        raw = _encoded(event["RawEmail"])
    else:
        headers.append(("From", event["FromFull"]["Email"]))
        headers += [(name, event[name]) for name in ("To", "Cc", "Subject", "Date") if event.get(name)]
        attachments = [(file.get("ContentType"), file.get("Content")) for file in event.get("Attachments") or []]
        raw = _assembled(headers, event.get("TextBody"), event.get("HtmlBody"), attachments)
    return Posting(raw, event.get("OriginalRecipient") or "", sender)


READERS: dict[str, Callable[[Fields], Posting]] = {"mailgun": _mailgun, "mailjet": _mailjet, "postmark": _postmark}


def _flattened(headers: Fields | None) -> Headers:
    """Mailjet gives a repeated header as a list."""
    for name, values in (headers or {}).items():
        for value in values if isinstance(values, list) else [values]:
            yield name, value


def _media_type(headers: Headers) -> str | None:
    return next((value for name, value in headers if name.lower() == "content-type"), None)


def _assembled(headers: Headers, text: str | None, html: str | None, files: list[tuple[Any, Any]]) -> bytes:
    """From a mail that was posted in pieces. Each of `files` is a media type and content in Base64."""
    headers = list(headers)
    lines = [
        f"{name}: {' '.join(str(value or '').split())}"
        for name, value in headers
        if _HEADER_NAME.fullmatch(name) and not name.lower().startswith(("content-", "mime-version"))
    ]
    # A read receipt or a bounce is known by this type.
    original = " ".join(str(_media_type(headers)).split())
    report = re.match(r"multipart/report\b(?:.*?(; ?report-type=\"?[\w-]+\"?))?", original, re.IGNORECASE)
    kind = f"multipart/report{report[1] or ''}" if report else "multipart/mixed"
    lines += ["MIME-Version: 1.0", f'Content-Type: {kind}; boundary="{BOUNDARY}"', ""]
    for subtype, body in ("plain", text), ("html", html):
        if body:
            lines += _part(f"text/{subtype}; charset=utf-8", "inline", encodebytes(_encoded(body)).decode())
    for declared, content in files:
        media_type = _MEDIA_TYPE.match(str(declared))
        lines += _part(media_type[0] if media_type else "application/octet-stream", "attachment", content or "")
    return _encoded("\n".join([*lines, f"--{BOUNDARY}--", ""]))


def _part(media_type: str, disposition: str, content: str) -> list[str]:
    head = [f"Content-Type: {media_type}", f"Content-Disposition: {disposition}", "Content-Transfer-Encoding: base64"]
    return [f"--{BOUNDARY}", *head, "", content]


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")  # JSON can hold half a surrogate pair.
