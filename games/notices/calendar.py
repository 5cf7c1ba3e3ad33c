"""A player's deadlines, and whatever the packages above add, as an iCalendar feed (RFC 5545)."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.utils.translation import gettext as _
lazy import icalendar

from games import hooks
from games.lib.site import site_name
from games.lib.text import one_line
from games.outbox.letters import link
from games.players.models import Player
from games.visibility import games_waiting_for, sight

REFRESH = timedelta(hours=1)


@dataclass(frozen=True)
class Appointment:
    key: str
    """Stays the same when the date moves, so that a calendar moves its entry and adds none."""
    title: str
    at: datetime
    url: str


def deadlines(player: Player) -> Iterator[Appointment]:
    for game in games_waiting_for(player).prefetch_related("seats__player"):
        seen = sight(game, player)
        if seen.deadline:
            names = ", ".join(seat.label for seat in seen.seats if seat != seen.own_seat)
            title = _("Zatre: your time runs out in game {id} with {names}").format(id=game.pk, names=names)
            if seen.is_solo:
                title = _("Zatre: game {id}, a solo, closes").format(id=game.pk)
            yield Appointment(f"game-{game.pk}-turn-{game.turn}", title, seen.deadline, link("game", game.pk))


def feed(player: Player, now: datetime) -> bytes:
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Zatre by post//Deadlines//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", icalendar.vText(_as_text(site_name())))
    calendar.add("refresh-interval", icalendar.vDuration(REFRESH), {"VALUE": "DURATION"})
    for source in hooks.calendar_sources:
        for appointment in source(player):
            calendar.add_component(_event(appointment, player, now))
    return bytes(calendar.to_ical())


def _event(appointment: Appointment, player: Player, now: datetime) -> icalendar.Event:
    event = icalendar.Event()
    event.add("uid", f"{appointment.key}-player-{player.pk}@{settings.MAIL_DOMAIN}")
    event.add("dtstamp", now.astimezone(UTC))
    event.add("dtstart", appointment.at.astimezone(UTC))
    event.add("summary", _as_text(appointment.title))
    event.add("url", appointment.url)
    event.add("description", appointment.url)
    event.add("transp", "TRANSPARENT")
    return event


def _as_text(words: str) -> str:
    """The library turns a backslash before an N into a line break, so names get a look-alike."""
    return one_line(words).replace("\\N", "\N{SET MINUS}N")
