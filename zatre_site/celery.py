"""The Celery application.

It omits Celery's Django fixup, which prepends the working directory to `sys.path`, runs the system checks and
reconnects to the database for each task.
"""

import logging
from types import ModuleType
from typing import Any

import django
from celery import Celery, Task
from celery.loaders.app import AppLoader
from celery.signals import task_prerun
from django.apps import apps
from django.db import close_old_connections

logger = logging.getLogger(__name__)


class Chore(Task):  # type: ignore[type-arg]
    def __call__(self, *args: Any, **kwargs: Any) -> None:
        """Logs a failure where it happens.

        Celery would pipe the traceback to the parent process, in two writes. If Redis goes away between them, the
        parent loses its place in the pipe.
        """
        try:
            self.run(*args, **kwargs)
        except Exception:
            logger.exception("The task %s failed. Its work stays due.", self.name)


class SiteLoader(AppLoader):
    def import_from_cwd(self, module: str, imp: Any = None, package: str | None = None) -> ModuleType:
        """Import `module` without adding the working directory to `sys.path`."""
        return self.import_module(module, package)

    def import_default_modules(self) -> list[Any]:
        # A pool process that is spawned, not forked, starts with an empty app registry.
        if not apps.ready:
            django.setup()
        return super().import_default_modules()


@task_prerun.connect
def _close_stale_connections(task: Chore, **_: Any) -> None:
    """Keep database connections between tasks, and check them as Django does before a request."""
    if not task.request.is_eager:
        close_old_connections()


def new_app() -> Celery[Any]:
    made = Celery("zatre", set_as_current=False, task_cls=Chore, loader=SiteLoader, fixups=[])
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.autodiscover_tasks(lambda: [config.name for config in apps.get_app_configs()])
    return made


app = new_app()
app.set_default()
