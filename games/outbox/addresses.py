"""Our own mail addresses: `local@domain` to write from, and `local+token@domain` for replies."""

from django.conf import settings


def sender() -> str:
    return f"{settings.MAIL_LOCAL_PART}@{settings.MAIL_DOMAIN}"


def reply_address(token: str) -> str:
    return f"{settings.MAIL_LOCAL_PART}+{token}@{settings.MAIL_DOMAIN}"


def token_in(address: str) -> str | None:
    local, _, domain = address.strip("<> ").lower().rpartition("@")
    name, _, token = local.partition("+")
    is_ours = (name, domain) == (settings.MAIL_LOCAL_PART, settings.MAIL_DOMAIN)
    return token if is_ours and token.isascii() and token.isalnum() else None
