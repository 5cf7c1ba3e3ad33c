"""The name of a league's division. It is stored once, and each reader gets its numbers in their own language."""

import re

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

_NUMBERED = re.compile(r"(?P<league>.*), (?P<numbers>[^,\d]+(?P<season>\d+), [^,\d]+(?P<level>\d+))")


def division_numbers(season: int | str, level: int | str) -> str:
    return _("season {season}, division {level}").format(season=season, level=level)


def title_of(name: str) -> str:
    """A name that does not end exactly as a division's does, in one of the site's languages, stays as it is."""
    found = _NUMBERED.fullmatch(name)
    if found is None:
        return name
    season, level = found["season"], found["level"]
    wordings = {translation.override(code)(division_numbers)(season, level) for code, _name in settings.LANGUAGES}
    return f"{found['league']}, {division_numbers(season, level)}" if found["numbers"] in wordings else name
