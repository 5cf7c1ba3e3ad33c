"""The statements of a move by mail, from the listener's RCPT until its two mails are marked as sent, on PostgreSQL."""

from collections.abc import Iterator

from django.test import override_settings

from benchmarks.figures import Figure
from benchmarks.postgres import postgres
from games.actions import resign
from games.players.accounts import add_player
from games.players.models import Player
from tests.playing import start_game
from tests.statements import statements_of_moves
from tests.tournaments.running import started

MOVES = 10


def run() -> Iterator[Figure]:
    with (
        postgres(),
        override_settings(
            RATE_LIMITS=True, MAILERS={"default": {"BACKEND": "django.core.mail.backends.locmem.EmailBackend"}}
        ),
    ):
        ada, ben = add_player("Ada", "ada@example.org"), add_player("Ben", "ben@example.org")
        Player.objects.update(wants_receipts=True)
        game = start_game(ada, ben)
        yield _worst("A move by mail in a friendly game")
        resign(game.pk, ada)
        started(ada, [ada, ben], rounds=1)
        yield _worst("The same in a tournament")


def _worst(what: str) -> Figure:
    statements = max(statements_of_moves(MOVES), key=len)
    brackets = sum(sql.startswith(("BEGIN", "COMMIT", "SAVEPOINT", "RELEASE")) for sql in statements)
    detail = f"{brackets} begin or end a transaction or a savepoint"
    return Figure(what, len(statements), "statements", at_most=40, detail=detail)
