from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from tournaments.events import registration as events
        from tournaments.hooks import leagues, registration

        registration.register()
        leagues.register()
        events.register()
        post_migrate.connect(_store_older_standings, sender=self)


def _store_older_standings(plan: object = None, **_signal: Any) -> None:
    """This needs today's models, so it is no migration, and waits for the last of them. A flush has no plan."""
    from tournaments.scores import store_missing

    if plan is not None:
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            store_missing()
