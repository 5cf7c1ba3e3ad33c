"""A PostgreSQL server of the benchmark's own, for this process's ORM."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, connections
from django.test import override_settings
from environ import Env

from games.players.models import Player
from tests.live.services import Postgres


@contextmanager
def postgres() -> Iterator[Postgres]:
    """Migrated, and in use by every thread."""
    server, original = Postgres(), connections.settings["default"]
    server.start()
    try:
        _connect(original | Env.db_url_config(server.url) | {"OPTIONS": {}, "CONN_MAX_AGE": None})
        with override_settings(
            RATE_LIMITS=False, MAILERS={"default": {"BACKEND": "django.core.mail.backends.dummy.EmailBackend"}}
        ):
            yield server
    finally:
        _connect(original)
        server.remove()


def use_database(name: str) -> None:
    _connect(connections.settings["default"] | {"NAME": name})


def add_players(count: int, prefix: str = "P") -> list[Player]:
    names = (f"{prefix}{number}" for number in range(count))
    rows = (Player(username=name, handle_key=name.lower(), email=f"{name}@example.org") for name in names)
    return Player.objects.bulk_create(rows)


def _connect(settings: dict[str, object]) -> None:
    connection.close()
    connections.settings["default"] = settings
    del connections["default"]
