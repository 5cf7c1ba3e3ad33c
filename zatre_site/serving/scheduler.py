"""Beat's schedule by the monotonic clock. Celery's own waits for the system clock, however far that was set back."""

import time
from typing import Any

from celery.beat import Scheduler
from celery.schedules import schedule


class SteadyScheduler(Scheduler):
    """For tasks that run at an interval."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._due: dict[str, float] = {}
        super().__init__(*args, **kwargs)

    def install_default_entries(self, data: Any) -> None:
        """Celery would add a nightly cleaning of task results, of which we keep none."""

    def tick(self, *args: Any, **kwargs: Any) -> float:
        now = time.monotonic()
        for name, entry in self.schedule.items():
            assert isinstance(entry.schedule, schedule)
            interval = entry.schedule.seconds
            if self._due.setdefault(name, now + interval) <= now:
                self._due[name] = now + interval
                self.apply_entry(entry, producer=self.producer)
        return min([self.max_interval or 1, *(due - now for due in self._due.values())])
