"""A sweep with 100 turns due among 100,000 running games, against the same among 1,000, in turns, on PostgreSQL."""

from collections.abc import Iterator
from datetime import timedelta
from statistics import median

from django.db import connection, models, transaction
from django.utils import timezone

from benchmarks.figures import Figure, seconds_of
from benchmarks.postgres import add_players, postgres, use_database
from games import actions
from games.jobs.sweep import sweep_now
from games.models import Game, Seat
from games.outbox.models import Mail

SIZES = (1_000, 100_000)
DUE = 100
REPEATS = 5
ALLOWANCE = timedelta(hours=48)


def run() -> Iterator[Figure]:
    with postgres():
        host, guest = add_players(2)
        first = actions.accept(actions.challenge(host, [guest.username], actions.Terms()).pk, guest)
        Mail.objects.update(state=Mail.State.SENT)
        for size in SIZES:
            _execute(f"CREATE DATABASE games_{size} TEMPLATE zatre")
        for size in SIZES:
            use_database(f"games_{size}")
            _copy(first, size - 1)
        times = [[_sweep(size) for size in SIZES] for _ in range(REPEATS)]
    small, large = (median(column) for column in zip(*times, strict=True))
    detail = f"{small:.2f} s and {large:.2f} s for {DUE // 2} timeouts and {DUE // 2} reminders"
    yield Figure("A sweep among 100,000 games, against 1,000", large / small, at_most=1.5, detail=detail)


def _execute(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)


def _copy(game: Game, count: int) -> None:
    """With each game's seats and its first turn's mail."""
    unique = {"token": "'t' || n", "message_id": "'m' || n"}
    for model, own, where in (
        (Game, {"id": "n"}, "true"),
        (Seat, {"game_id": "n"}, "true"),
        (Mail, {"game_id": "n", **unique}, "notice = 'turn'"),
    ):
        _copy_rows(model, own, f"generate_series({game.pk + 1}, {game.pk + count}) AS n WHERE {where}")
    _execute("VACUUM ANALYZE")


def _copy_rows(model: type[models.Model], own: dict[str, str], numbers: str) -> None:
    columns = {
        f'"{field.column}"': f'"{field.column}"' for field in model._meta.concrete_fields if not field.primary_key
    }
    columns |= {f'"{name}"': value for name, value in own.items()}
    table = model._meta.db_table
    _execute(f"INSERT INTO {table} ({', '.join(columns)}) SELECT {', '.join(columns.values())} FROM {table}, {numbers}")


def _sweep(size: int) -> float:
    use_database(f"games_{size}")
    now, untouched = timezone.now(), Game.objects.filter(status=Game.Status.PLAYING, reminders_sent=0)
    due = list(untouched.order_by("?").values_list("pk", flat=True)[:DUE])
    with transaction.atomic():
        for games, ago in ((due[::2], ALLOWANCE), (due[1::2], ALLOWANCE / 2)):
            started = now - ago - timedelta(minutes=10)
            times = {"deadline": started + ALLOWANCE, "remind_at": started + ALLOWANCE / 2}
            Game.objects.filter(pk__in=games).update(turn_started_at=started, **times)
    seconds = seconds_of(sweep_now)
    assert not untouched.filter(pk__in=due).exists(), "The sweep left a turn that was due."
    return seconds
