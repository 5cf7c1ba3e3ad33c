"""Fails any test in which a transaction takes row locks against `games.lib.locks.ORDER`, on either database.

It reads the statements as they run, so it also sees the lock of an UPDATE or a DELETE, and needs no race.
"""

import re
import traceback
from dataclasses import dataclass, field
from functools import cache

import pytest
from django.apps import apps
from django.db import connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite
from django.db.backends.utils import CursorWrapper

from games.lib.locks import ORDER

LOCKING_CLAUSE = re.compile(r"(/\* )?FOR (NO KEY )?UPDATE( OF \S+)?(?P<never_waits> SKIP LOCKED| NOWAIT)?( \*/)?$")
TABLE = re.compile(r'(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM|SELECT .*? FROM) "(\w+)"', re.DOTALL)


@dataclass
class Transaction:
    held: list = field(default_factory=list)
    """As (place of the kind, primary key)."""
    savepoints: list = field(default_factory=list)
    newest_before: dict = field(default_factory=dict)
    """By kind, the last key before the transaction added a row. Nobody else can hold a later one."""


@cache
def kinds():
    return {apps.get_model(label)._meta.db_table: (rank, apps.get_model(label)) for rank, label in enumerate(ORDER)}


class Watch:
    def __init__(self):
        self.breaches = []
        self.open = {}

    def enter(self, connection):
        state = self.open.setdefault(connection, Transaction())
        state.savepoints.append(len(state.held))

    def leave(self, connection, is_rolled_back):
        if state := self.open.get(connection):
            kept = state.savepoints.pop()
            if is_rolled_back:
                del state.held[kept:]
            if not state.savepoints:
                del self.open[connection]

    def see(self, connection, sql, parameters):
        state = self.open.get(connection) or Transaction()
        if sql.startswith("SELECT") and "FOR " not in sql[-80:]:
            return
        named = TABLE.match(sql)
        # Only the statements that empty the database after a test end in a semicolon.
        if not named or named[1] not in kinds() or sql.endswith(";"):
            return
        if connection not in self.open and not _is_products_statement():
            return
        rank, model = kinds()[named[1]]
        key = f'"{named[1]}"."{model._meta.pk.column}"'
        if sql.startswith("INSERT"):
            if model._meta.auto_field and rank not in state.newest_before:
                state.newest_before[rank] = _column(connection, f'SELECT MAX({key}) FROM "{named[1]}"', ())[0] or 0
        elif clause := LOCKING_CLAUSE.search(sql):
            query = f"SELECT {key}{sql[sql.index(' FROM ') : clause.start()]}"
            keys = _column(connection, query, parameters)
            self._take(state, rank, keys, is_sorted=" ORDER BY " in query, may_wait=not clause["never_waits"])
        elif not sql.startswith("SELECT"):
            change, where, condition = sql.partition(" WHERE ")
            query = f'SELECT {key} FROM "{named[1]}"{where}{condition}'
            self._take(state, rank, _column(connection, query, parameters[change.count("%s") :]), is_sorted=False)

    def _take(self, state, rank, keys, is_sorted, may_wait=True):
        held, newest = set(state.held), state.newest_before.get(rank)
        new = [(rank, key) for key in keys if (rank, key) not in held and (newest is None or key <= newest)]
        if may_wait and len(new) > 1 and not (is_sorted and new == sorted(new)):
            self._report(f"{len(new)} rows of {ORDER[rank]} are locked in one statement, and not by primary key")
        elif may_wait and new and held and new[0] < (last := max(held)):
            self._report(f"{ORDER[rank]} {new[0][1]} is locked after {ORDER[last[0]]} {last[1]}")
        state.held += new

    def _report(self, sentence):
        ours = [frame for frame in traceback.extract_stack()[:-4] if "site-packages" not in frame.filename]
        self.breaches.append(f"{sentence}. See games/lib/locks.py.\n{''.join(traceback.format_list(ours[-12:]))}")


def _is_products_statement():
    """A test may set its rows up as it likes."""
    modules = (frame.f_globals.get("__name__", "") for frame, _line in traceback.walk_stack(None))
    packages = (module.partition(".")[0] for module in modules if module != __name__)
    return (
        next((name for name in packages if name in ("games", "tournaments", "zatre_site", "tests")), "tests") != "tests"
    )


def _column(connection, sql, parameters):
    """Past Django's wrappers, so that no test counts it as a query."""
    cursor = connection.create_cursor()
    cursor.execute(sql, tuple(parameters))
    values = [row[0] for row in cursor.fetchall()]
    cursor.close()
    return values


@pytest.fixture(autouse=True, scope="session")
def locking_clauses():
    """SQLite has no row locks, and Django leaves the clause out. Here it becomes a comment."""
    clause = SQLite.ops_class.for_update_sql
    with pytest.MonkeyPatch.context() as patch:
        for feature in ("update", "no_key_update", "update_of", "update_skip_locked", "update_nowait"):
            patch.setattr(SQLite.features_class, f"has_select_for_{feature}", True)
        patch.setattr(SQLite.ops_class, "for_update_sql", lambda *given, **how: f"/* {clause(*given, **how)} */")
        yield


@pytest.fixture(autouse=True)
def lock_order():
    """Reports afterwards, because workers log an exception and go on."""
    watch = Watch()
    enter, leave, execute = transaction.Atomic.__enter__, transaction.Atomic.__exit__, CursorWrapper.execute

    def watched_enter(block):
        enter(block)
        if not block._from_testcase:
            watch.enter(connections[block.using or "default"])

    def watched_leave(block, error, *details):
        if not block._from_testcase:
            watch.leave(connections[block.using or "default"], is_rolled_back=error is not None)
        return leave(block, error, *details)

    def watched_execute(cursor, sql, params=None):
        if isinstance(sql, str) and not cursor.db.needs_rollback:
            with cursor.db.wrap_database_errors:
                watch.see(cursor.db, sql, params or ())
        return execute(cursor, sql, params)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(transaction.Atomic, "__enter__", watched_enter)
        patch.setattr(transaction.Atomic, "__exit__", watched_leave)
        patch.setattr(CursorWrapper, "execute", watched_execute)
        yield watch
    if watch.breaches:
        pytest.fail(watch.breaches[0], pytrace=False)
