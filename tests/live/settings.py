"""Settings for a site that a test runs as a process."""

import gc
import re
import sys
from pathlib import Path

from zatre_site.settings import *  # noqa: F403
from zatre_site.settings import CELERY_BEAT_SCHEDULE

# Live tests wait for the sweep in real time.
SWEEP_SECONDS = 2
CELERY_BEAT_SCHEDULE = {name: entry | {"schedule": SWEEP_SECONDS} for name, entry in CELERY_BEAT_SCHEDULE.items()}

# The garbage collector otherwise takes a sixth of the time that migrations need.
gc.set_threshold(50_000)


def _read_package_names(lock_file_name: str) -> set[str]:
    text = (Path(__file__).parents[2] / "requirements" / lock_file_name).read_text()
    return {name.replace("-", "_") for name in re.findall(r"^([\w-]+)==", text, re.MULTILINE)}


# An installed site lacks the development packages, so importing one must fail here too.
for _name in _read_package_names("dev.txt") - _read_package_names("run.txt"):
    sys.modules.setdefault(_name, None)  # type: ignore[arg-type]
