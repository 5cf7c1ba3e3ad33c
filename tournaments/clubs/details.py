"""What a club says about itself."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from games.lib.errors import Refused
from games.lib.text import one_line, paragraphs
from games.players.models import Player
from games.players.zones import zone_choices
from tournaments.clubs.actions import check_organiser, lock
from tournaments.models import LONGEST_DESCRIPTION, LONGEST_DETAIL, Club

HIGHEST_MINIMUM = 500


@dataclass(frozen=True)
class Details:
    description: str
    place: str
    dates: str
    contact: str
    fewest_games: int
    time_zone: str = ""
    """Empty keeps the one that it has."""


@transaction.atomic
def describe_club(club: Club, organiser: Player, details: Details) -> None:
    check_organiser(lock(club), organiser)
    description = "\n".join(paragraphs(details.description))
    lines = {"place": one_line(details.place), "dates": one_line(details.dates), "contact": one_line(details.contact)}
    if len(description) > LONGEST_DESCRIPTION or max(map(len, lines.values())) > LONGEST_DETAIL:
        sentence = _("The description has up to {long} characters, and each other line up to {short}.")
        raise Refused("too_long", sentence.format(long=LONGEST_DESCRIPTION, short=LONGEST_DETAIL))
    if not 1 <= details.fewest_games <= HIGHEST_MINIMUM:
        raise Refused("bad_minimum", _("Ask for 1 to {most} games.").format(most=HIGHEST_MINIMUM))
    if details.time_zone and details.time_zone not in dict(zone_choices()):
        raise Refused("bad_zone", _("Choose a time zone from the list, such as Europe/Berlin."))
    Club.objects.filter(pk=club.pk).update(
        description=description,
        fewest_games=details.fewest_games,
        time_zone=details.time_zone or F("time_zone"),
        **lines,
    )
