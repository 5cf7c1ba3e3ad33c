"""Making a challenge, and the ways in which it ends without a match."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.lib.errors import Conflict, Refused
from games.lib.limits.rates import DAY, Rate
from games.players.models import Player
from tournaments.clubs.actions import check_is_not_closed, check_organiser
from tournaments.matches import notices
from tournaments.matches.models import Match
from tournaments.matches.terms import Terms
from tournaments.matches.visibility import check_runs_side, clubs_known_to, find_match
from tournaments.models import Club
from tournaments.visibility import club_among

CHALLENGES = Rate("challenges to clubs", 20, DAY)
"""For each organiser, since anyone can found more clubs."""
CHALLENGES_TO_ONE = Rate("challenges from one club to another", 10, DAY)
REMINDER = timedelta(days=4)
"""Before a challenge lapses."""


@transaction.atomic
def challenge(home: Club, organiser: Player, away_slug: str, terms: Terms) -> Match:
    """The organisers of both clubs are asked for their line-ups."""
    check_organiser(home, organiser)
    away = club_among(clubs_known_to(organiser, home), away_slug)
    if away == home:
        raise Refused("same_club", _("A club cannot play against itself."))
    check_is_not_closed(away)
    match = terms.new_match(home, away, timezone.now())
    if not CHALLENGES.allows(organiser.pk):
        raise CHALLENGES.refusal(
            organiser.pk, _("You can challenge {count} clubs a day.").format(count=CHALLENGES.most)
        )
    if not CHALLENGES_TO_ONE.allows((home.pk, away.pk)):
        sentence = _("One club can challenge another {count} times a day.").format(count=CHALLENGES_TO_ONE.most)
        raise CHALLENGES_TO_ONE.refusal((home.pk, away.pk), sentence)
    match.save()
    for club in match.clubs:
        notices.to_organisers(notices.line_up_wanted, match, club)
    return match


@transaction.atomic
def call_off(match_id: int, organiser: Player, club_slug: str) -> Match:
    """The home club withdraws its challenge, or the other declines it. Twice is the same as once."""
    match, club = lock_for_side(match_id, organiser, club_slug)
    if not match.refusal:
        check_is_waiting(match)
        _end(match, Match.Refusal.WITHDRAWN if club == match.home else Match.Refusal.DECLINED)
    return match


def lapse_due(now: datetime) -> None:
    for match_id in Match.objects.filter(lapses_at__lte=now).values_list("pk", flat=True):
        with transaction.atomic():
            if (match := lock(match_id)).is_waiting:
                _end(match, Match.Refusal.LAPSED)
    for match_id in Match.objects.filter(lapses_at__lte=now + REMINDER, is_reminded=False).values_list("pk", flat=True):
        _remind(match_id)


def lock(match_id: int) -> Match:
    return Match.objects.select_for_update(no_key=True).get(pk=match_id)


def lock_for_side(match_id: int, organiser: Player, club_slug: str) -> tuple[Match, Club]:
    match = lock(find_match(match_id, organiser).pk)
    return match, check_runs_side(match, organiser, club_slug)


def check_is_waiting(match: Match, at: datetime | None = None) -> None:
    if match.tournament_id:
        raise Conflict("already_started", _("This match has started."))
    if match.lapses_at is None or (at and at >= match.lapses_at):
        raise Conflict("challenge_over", _("This challenge is no longer open."))


def _end(match: Match, refusal: Match.Refusal) -> None:
    match.refusal, match.lapses_at = refusal, None
    match.save()
    match.nominations.all().delete()
    for club in match.clubs:
        notices.to_organisers(notices.called_off, match, club)


@transaction.atomic
def _remind(match_id: int) -> None:
    match = lock(match_id)
    if match.is_waiting and not match.is_reminded:
        match.is_reminded = True
        match.save()
        for club in match.clubs:
            if not match.line_up(club):
                notices.to_organisers(notices.line_up_wanted, match, club, why="reminder")
