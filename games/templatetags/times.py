"""Times in the viewer's own zone, worded as in the mails."""

from datetime import datetime

from django import template
from django.utils import timezone

from games.clocks.outages.grace import grace_end
from games.players import zones

register = template.Library()
register.filter("when", zones.when)
register.filter("how_long", zones.how_long)
register.filter("grace_end", grace_end)


@register.filter
def time_left(moment: datetime) -> str:
    return zones.how_long(moment - timezone.now())
