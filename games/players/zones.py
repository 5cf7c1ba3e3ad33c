"""Time zones, and times as players read them."""

from datetime import datetime, timedelta
from functools import cache
from zoneinfo import available_timezones

from django.utils import formats, timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

MINUTES_PER_DAY = 24 * 60


@cache
def zone_choices() -> list[tuple[str, str]]:
    names = sorted(name for name in available_timezones() if "/" in name and not name.startswith(("Etc/", "posix")))
    return [(name, name.replace("_", " ")) for name in ("UTC", *names)]


def when(moment: datetime) -> str:
    """In the active zone and language, with the zone named."""
    # Translators: a date format, see https://docs.djangoproject.com/en/5.2/ref/templates/builtins/#date
    written = formats.date_format(timezone.localtime(moment), _("D j M Y, H:i"))
    return f"{written} ({timezone.get_current_timezone_name().replace('_', ' ')})"


def day(moment: datetime) -> str:
    # Translators: a date format, see https://docs.djangoproject.com/en/5.2/ref/templates/builtins/#date
    return formats.date_format(timezone.localtime(moment), _("j M Y"))


def how_long(duration: timedelta) -> str:
    """Its two largest units: `2 days 3 hours`."""
    days, rest = divmod(max(round(duration / timedelta(minutes=1)), 0), MINUTES_PER_DAY)
    hours, minutes = divmod(rest, 60)
    words = []
    if days:
        words.append(ngettext("{count} day", "{count} days", days).format(count=days))
    if hours:
        words.append(ngettext("{count} hour", "{count} hours", hours).format(count=hours))
    if not days and (minutes or not hours):
        words.append(ngettext("{count} minute", "{count} minutes", minutes).format(count=minutes))
    return " ".join(words)
