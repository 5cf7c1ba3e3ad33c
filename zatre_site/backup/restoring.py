"""Loads a backup: builds the tables as they were then, fills them, and migrates on."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from games.clocks.outages import heartbeats
from games.clocks.outages.models import Cause, Pulse
from games.outbox.addresses import sender
from games.outbox.delivery import release_leases
from zatre_site import environment
from zatre_site.backup import drafts, file, schema
from zatre_site.backup.rewinding import rewind_site
from zatre_site.backup.saving import ROWS_PER_REPORT, Progress, key_digest
from zatre_site.backup.values import stored

BATCH_ROWS = 500
BATCH_CHARACTERS = 4 * 1024**2
BOOKKEEPING = {"cache", "django_migrations"}
FILLED_BY_ITSELF = {
    "auth_permission",
    "django_content_type",
    "django_session",
    "inbox_bookmark",
    "limits_cacheentry",
    "limits_submission",
    "limits_tally",
    "outages_clockstep",
    "outages_deferral",
    "outages_outage",
    "outages_pulse",
    "ratings_ladder",
    "restores_restore",
}
"""A site that was started once, and never used, has rows in these."""


def restore(path: Path, progress: Progress, *, is_move: bool = False) -> int:
    """Returns the number of rows. Until the last of them is in, a failure changes nothing.

    `is_move` is the operator's word that nothing has happened since the backup.
    """
    heading = file.read_heading(path)
    progress("Checking the file.")
    total = sum(isinstance(item, list) for item in file.read_contents(path))
    migrations = {(app, name) for app, name in heading.migrations}
    if not schema.are_known(migrations):
        raise CommandError(file.NEWER)
    # SQLite changes tables inside a transaction only if its checks were switched off before that began.
    with connection.constraint_checks_disabled(), transaction.atomic():
        _clear()
        progress("Preparing the database.")
        MigrationExecutor(connection).migrate(schema.leaves(migrations))
        try:
            _load(path, schema.models_after(migrations), progress)
            connection.check_constraints()
        except (DataError, IntegrityError, ValidationError, LookupError, ValueError, TypeError) as error:
            cause = str(error).partition("\n")[0]
            raise CommandError(
                f"A row of the backup does not fit the database: {cause}. Nothing was changed."
            ) from None
        if heading.secret_key:
            with drafts.replacing(settings.DATA_DIR / "secret_key") as key:
                key.write(heading.secret_key.encode())
    ContentType.objects.clear_cache()
    call_command("migrate", verbosity=0, interactive=False)
    release_leases()
    made_at = datetime.fromisoformat(heading.made_at)
    _credit_the_gap(made_at)
    if not is_move:
        progress(f"Running games whose players will be told where they stand: {rewind_site(made_at):,}.")
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")
    for warning in _warnings(heading):
        progress(warning)
    return total


def _clear() -> None:
    """Drops our empty tables, because not every migration can be undone."""
    for table in sorted(set(connection.introspection.table_names()) - BOOKKEEPING - FILLED_BY_ITSELF):
        if schema.has_rows(table):
            raise CommandError(
                f"The database already holds data, in {table}. Nothing was changed. "
                "Point DATABASE_URL at an empty database, or ZATRE_DATA_DIR at a new folder."
            )
    if not schema.are_known(present := schema.applied()):
        raise CommandError("A newer release of Zatre has prepared this database. Restore into a new one.")
    ours = schema.models_after(present).values() if present else ()
    for table in sorted(BOOKKEEPING | {model._meta.db_table for model in ours}):
        schema.drop(table)


def _load(path: Path, models: dict[str, schema.Model], progress: Progress) -> None:
    """In plain SQL, so that no default, signal or `auto_now` touches a value."""
    quote, done = connection.ops.quote_name, 0
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # A migration that adds a foreign key leaves it immediate for the rest of the transaction.
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        for table, rows in _batches(path):
            model = models[table.model]
            name = quote(model._meta.db_table)
            if not rows:
                cursor.execute(f"DELETE FROM {name}")
                if table.last_id:
                    schema.set_last_id(model, table.last_id)
                done = 0
                continue
            fields = [schema.columns_of(model)[column] for column in table.columns]
            columns, marks = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
            values = [[stored(*pair, cursor.db) for pair in zip(fields, row, strict=True)] for row in rows]
            cursor.executemany(f"INSERT INTO {name} ({columns}) VALUES ({marks})", values)
            if not done:
                progress(f"Loading {table.model}.")
            elif (done + len(rows)) // ROWS_PER_REPORT > done // ROWS_PER_REPORT:
                progress(f"{table.model}: {done + len(rows):,} so far")
            done += len(rows)


def _batches(path: Path) -> Iterator[tuple[file.Table, list[file.Row]]]:
    """Each table begins with an empty batch."""
    table, size = file.Table("", [], None), 0
    rows: list[file.Row] = []
    for item in file.read_contents(path):
        if rows and (isinstance(item, file.Table) or len(rows) == BATCH_ROWS or size > BATCH_CHARACTERS):
            yield table, rows
            rows, size = [], 0
        if isinstance(item, file.Table):
            yield (table := item), []
        else:
            rows.append(item)
            size += sum(len(value) for value in item if isinstance(value, str))
    if rows:
        yield table, rows


def _credit_the_gap(made_at: datetime) -> None:
    """To the clocks, the site has been down since its last sweep before the backup. The next sweep ends that."""
    pulse, _is_new = Pulse.objects.get_or_create(cause=Cause.SERVER, defaults={"at": made_at})
    heartbeats.begin(Cause.SERVER, min(pulse.at, timezone.now()))
    heartbeats.check_pulses()


def _warnings(heading: file.Heading) -> Iterator[str]:
    key = environment.text("ZATRE_SECRET_KEY") or heading.secret_key
    if key_digest(key) != heading.key_digest:
        source = f"the contents of {settings.DATA_DIR / 'secret_key'}" if heading.secret_key else "its old value"
        yield f"Warning: logins, and links in mail already sent, work only if you set ZATRE_SECRET_KEY to {source}."
    if heading.sender != sender():
        yield (
            f"Warning: mail already sent came from {heading.sender}, and this site is {sender()}. Replies to it "
            "are taken only if ZATRE_MAIL_LOCAL_PART and ZATRE_MAIL_DOMAIN are as they were."
        )
