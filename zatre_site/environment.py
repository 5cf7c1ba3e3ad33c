"""Reads the operator's environment variables. One that makes no sense stops the start with a sentence."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from environ import Env

from games.lib.text import one_line

PACKAGE = Path(__file__).resolve().parent
CHECKOUT = PACKAGE.parent if (PACKAGE.parent / "manage.py").exists() else None
TRIAL_BACKEND = "games.outbox.trial.TrialBackend"
SMTP_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
SMTP_TIMEOUT_SECONDS = 60
PROVIDERS = {"mailgun": ("API_KEY",), "mailjet": ("API_KEY", "SECRET_KEY"), "postmark": ("SERVER_TOKEN",)}
"""With the keys that each wants for sending through its API."""
SHORTEST_WEBHOOK_SECRET = 16


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def line(name: str, longest: int) -> str:
    value = one_line(text(name))
    if len(value) > longest:
        raise ImproperlyConfigured(f"{name} may have {longest} characters, and has {len(value)}.")
    return value


def choice(name: str, choices: tuple[str, ...], default: str) -> str:
    value = text(name, default).lower()
    if value not in choices:
        raise ImproperlyConfigured(f"Set {name} to “{'” or “'.join(choices)}”, not “{value}”.")
    return value


def switch(name: str, default: str) -> bool:
    return choice(name, ("on", "off"), default) == "on"


def number(name: str, default: int, most: int, least: int = 0) -> int:
    value = text(name, str(default))
    if not (value.isdecimal() and least <= int(value) <= most):
        raise ImproperlyConfigured(f"Set {name} to a whole number from {least} to {most}, not “{value}”.")
    return int(value)


def fraction(name: str, default: float, most: float) -> float:
    value = text(name, str(default))
    with suppress(ValueError):
        if 0 <= float(value) <= most:
            return float(value)
    raise ImproperlyConfigured(f"Set {name} to a number from 0 to {most}, such as 8 or 0.5, not “{value}”.")


def url(name: str, schemes: tuple[str, ...], example: str) -> str:
    """The value is never echoed, because it may hold a password."""
    value = text(name)
    with suppress(ValueError):
        parts = urlsplit(value)
        if not value or (parts.scheme in schemes and parts.port != 0 and (parts.hostname or parts.path)):
            return value
    raise ImproperlyConfigured(f"{name} is not an address that can be used. Write it like {example}")


def base_url() -> str:
    """With scheme and host in lower case, as a browser names its origin."""
    example = "https://zatre.example.org"
    parts = urlsplit(url("ZATRE_BASE_URL", ("https", "http"), example))
    if parts.scheme and not parts.hostname:
        raise ImproperlyConfigured(f"ZATRE_BASE_URL names no host. Write it like {example}")
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return parts._replace(netloc=parts.netloc.lower().removesuffix(usual_port)).geturl().rstrip("/")


def data_dir() -> Path:
    default = CHECKOUT / "data" if CHECKOUT else platformdirs.user_data_path("zatre")
    folder = Path(text("ZATRE_DATA_DIR", str(default))).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot make {folder}: {error.strerror}. Set ZATRE_DATA_DIR.") from None
    return folder


def secret_key(folder: Path) -> str:
    if given := text("ZATRE_SECRET_KEY"):
        return given
    path = folder / "secret_key"
    if not path.exists():
        # A link appears whole or not at all, so processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text()


def database(folder: Path) -> dict[str, Any]:
    reuse = {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
    if given := url("DATABASE_URL", ("postgres", "postgresql"), "postgres://user:password@host/zatre"):
        config: dict[str, Any] = Env.db_url_config(given)
        return reuse | config | {"OPTIONS": {"connect_timeout": 5, **config.get("OPTIONS", {})}}
    # Without WAL and IMMEDIATE, concurrent writers fail instead of waiting for each other.
    options = {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": 30}
    return reuse | {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "zatre.sqlite3", "OPTIONS": options}


def read_mailer() -> dict[str, Any]:
    """Return an entry of `MAILERS`. `smtp+tls` is STARTTLS; `smtps` and `smtp+ssl` are TLS from the first byte."""
    ports = {"smtp": 25, "smtp+tls": 587, "smtps": 465, "smtp+ssl": 465}
    given = url("EMAIL_URL", tuple(ports), "smtp+tls://user:password@host:587")
    if not given:
        return {"BACKEND": f"anymail.backends.{provider()}.EmailBackend" if provider() else TRIAL_BACKEND}
    parts = urlsplit(given)
    port = parts.port or ports[parts.scheme]
    # Much software spells STARTTLS `smtps`, and the port tells which is meant.
    starttls = parts.scheme == "smtp+tls" or (parts.scheme == "smtps" and port == ports["smtp+tls"])
    options = {
        "host": parts.hostname,
        "port": port,
        "username": unquote(parts.username or ""),
        "password": unquote(parts.password or ""),
        "use_tls": starttls,
        "use_ssl": parts.scheme != "smtp" and not starttls,
        "timeout": SMTP_TIMEOUT_SECONDS,
    }
    return {"BACKEND": SMTP_BACKEND, "OPTIONS": options}


def imap() -> dict[str, Any]:
    """The fields of `games.inbox.transport.mailbox.Account`, or none. The schemes mean what they do in `EMAIL_URL`."""
    securities = {"imap": "none", "imap+tls": "starttls", "imaps": "tls", "imap+ssl": "tls"}
    example = "imaps://user%40example.org:password@host/INBOX, with the user and the password percent-encoded"
    given = url("IMAP_URL", tuple(securities), example)
    if not given:
        return {}
    parts = urlsplit(given)
    if not (parts.hostname and parts.username and parts.password) or parts.query or parts.fragment:
        raise ImproperlyConfigured(f"IMAP_URL needs a user, a password and a host. Write it like {example}")
    security = {("imaps", 143): "starttls", ("imap+tls", 993): "tls"}.get((parts.scheme, parts.port or 0))
    security = security or securities[parts.scheme]
    return {
        "host": parts.hostname,
        "port": parts.port or (993 if security == "tls" else 143),
        "security": security,
        "user": unquote(parts.username),
        "password": unquote(parts.password),
        "folder": unquote(parts.path.strip("/")) or "INBOX",
    }


def provider() -> str:
    name = text("ZATRE_MAIL_PROVIDER").lower()
    if name and name not in PROVIDERS:
        raise ImproperlyConfigured(f"Set ZATRE_MAIL_PROVIDER to one of {', '.join(PROVIDERS)}, not “{name}”.")
    return name


def anymail() -> dict[str, Any]:
    """Anymail's settings: `ANYMAIL_X` is its setting `X`."""
    if not (name := provider()):
        return {}
    secret = text("ZATRE_WEBHOOK_SECRET")
    if secret and len(secret.partition(":")[2]) < SHORTEST_WEBHOOK_SECRET:
        raise ImproperlyConfigured(
            f"Write ZATRE_WEBHOOK_SECRET as user:password, with {SHORTEST_WEBHOOK_SECRET} or more characters after “:”."
        )
    needed = [] if text("EMAIL_URL") else [f"ANYMAIL_{name.upper()}_{key}" for key in PROVIDERS[name]]
    needed += ["ANYMAIL_MAILGUN_WEBHOOK_SIGNING_KEY"] if secret and name == "mailgun" else []
    if missing := [key for key in needed if not text(key)]:
        raise ImproperlyConfigured(f"With ZATRE_MAIL_PROVIDER={name}, set {' and '.join(missing)} too.")
    given = {key.removeprefix("ANYMAIL_"): text(key) for key in os.environ if key.startswith("ANYMAIL_")}
    # Most providers choose the envelope sender themselves, and Anymail would refuse each mail that names one.
    return given | {"WEBHOOK_SECRET": secret, "IGNORE_UNSUPPORTED_FEATURES": True}


def trial_url(folder: Path) -> str:
    """Where `up` last listened, so that mail from other commands links to the same place."""
    path = folder / "trial_url"
    return path.read_text() if path.exists() else "http://localhost:8000"
