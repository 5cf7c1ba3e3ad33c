"""What must be set before the site may start. Each fault is a sentence that says what to set."""

from collections.abc import Iterator
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks
from django.core.checks.security.base import check_secret_key
from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from games.outbox.addresses import reply_address
from games.outbox.models import new_token
from zatre_site.environment import TRIAL_BACKEND

LONGEST_LOCAL_PART = 64
MAKE_A_KEY = "python3 -c 'import secrets; print(secrets.token_urlsafe(50))'"


def faults() -> list[str]:
    return [*_address_faults(), *_mail_faults(), *(_public_faults() if is_public() else ())]


def is_public() -> bool:
    return not _is_loopback(urlsplit(settings.SITE_URL).hostname or "")


def deploy_check(**_: Any) -> list[checks.Error]:
    return [checks.Error(fault, id="zatre.E001") for fault in faults()]


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def _address_faults() -> Iterator[str]:
    parts = urlsplit(settings.SITE_URL)
    if parts.path or parts.query or parts.fragment or "@" in parts.netloc:
        yield "The site needs a host of its own. Set ZATRE_BASE_URL without a path, like https://zatre.example.org"


def _mail_faults() -> Iterator[str]:
    excess = len(reply_address(new_token()).rpartition("@")[0].encode()) - LONGEST_LOCAL_PART
    if excess > 0:
        room = len(settings.MAIL_LOCAL_PART.encode()) - excess
        yield f"Reply addresses would be too long. Set ZATRE_MAIL_LOCAL_PART to at most {room} characters."
    if "+" in settings.MAIL_LOCAL_PART or not _is_address(f"{settings.MAIL_LOCAL_PART}@example.org"):
        yield "Set ZATRE_MAIL_LOCAL_PART to the part of an address before the “@”, without “+”, like zatre."


def _public_faults() -> Iterator[str]:
    if not settings.SITE_URL.startswith("https:"):
        yield "Passwords would travel unencrypted. Set ZATRE_BASE_URL to an https:// address, behind a proxy with TLS."
    if settings.MAILERS["default"]["BACKEND"] == TRIAL_BACKEND:
        yield "No mail could leave. Set EMAIL_URL, like smtp+tls://user:password@host:587, or ZATRE_MAIL_PROVIDER."
    if _is_loopback(settings.MAIL_DOMAIN) or not _is_address(f"zatre@{settings.MAIL_DOMAIN}"):
        yield "No reply could arrive. Set ZATRE_MAIL_DOMAIN to the domain of the site's addresses, like example.org."
    if check_secret_key(None):
        yield f"The secret key is weak. Set ZATRE_SECRET_KEY to 50 or more random characters: {MAKE_A_KEY}"


def _is_address(text: str) -> bool:
    try:
        validate_email(text)
    except ValidationError:
        return False
    return True
