"""The tables as a set of migrations leaves them, and what the two databases do differently."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, models, transaction
from django.db.migrations.loader import MigrationLoader

Key = tuple[str, str]
Model = type[models.Model]


def applied() -> set[Key]:
    return set(MigrationLoader(connection).applied_migrations)


def are_known(migrations: Iterable[Key]) -> bool:
    return set(migrations) <= set(MigrationLoader(None).graph.nodes)


def leaves(migrations: set[Key]) -> list[Key]:
    """Those on which none of the others depends."""
    nodes = MigrationLoader(None).graph.node_map
    return sorted(key for key in migrations if not any(child.key in migrations for child in nodes[key].children))


def models_after(migrations: set[Key]) -> dict[str, Model]:
    """By label, with the tables behind many-to-many fields."""
    state = MigrationLoader(None).project_state(leaves(migrations))
    found = state.apps.get_models(include_auto_created=True)
    return {model._meta.label_lower: model for model in found if model._meta.managed and not model._meta.proxy}


def columns_of(model: Model) -> dict[str, models.Field[Any, Any]]:
    return {field.attname: field for field in model._meta.local_fields if field.concrete and not field.generated}


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read sees the same moment, and no writer waits."""
    connection.ensure_connection()
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
        return
    # Our transactions otherwise begin IMMEDIATE, which takes SQLite's one write lock.
    sqlite: Any = connection
    usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
    try:
        with transaction.atomic():
            yield
    finally:
        sqlite.transaction_mode = usual


def last_id(model: Model) -> int | None:
    if (field := model._meta.auto_field) is None:
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            names = [connection.ops.quote_name(model._meta.db_table), field.column]
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", names)
        else:
            cursor.execute("SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        given = cursor.fetchone()[0]
    return max(given or 0, model._base_manager.aggregate(last=models.Max("pk"))["last"] or 0) or None


def set_last_id(model: Model, last: int) -> None:
    table, field = model._meta.db_table, model._meta.auto_field
    assert field is not None
    if connection.vendor != "postgresql":
        set_sqlite_counter(table, last)
        return
    with connection.cursor() as cursor:
        names = [connection.ops.quote_name(table), field.column]
        cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [*names, last])


def set_sqlite_counter(table: str, last: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
        cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])


def has_rows(table: str) -> bool:
    """In PostgreSQL this shuts writers out until the transaction ends, as any transaction of ours does in SQLite."""
    name = connection.ops.quote_name(table)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(f"LOCK TABLE {name} IN SHARE MODE")
        cursor.execute(f"SELECT 1 FROM {name} LIMIT 1")
        return cursor.fetchone() is not None


def drop(table: str) -> None:
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(table)}{cascade}")
