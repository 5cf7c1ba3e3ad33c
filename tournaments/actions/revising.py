"""Changing a tournament's terms until its start."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.lib.errors import Conflict
from games.lib.limits.rates import DAY, Rate
from games.players.models import Player
from tournaments import admission, notices
from tournaments.actions import calendar, entries
from tournaments.actions.locking import check_is_waiting, lock_as_organiser
from tournaments.actions.plan import Plan
from tournaments.clubs import actions as clubs
from tournaments.models import Tournament

REVISIONS = Rate("changes of a tournament's terms", 10, DAY)

_TERMS = """name rules_name rules_version options system venue table_size is_duplicate tiebreaks days_per_round
    has_fixed_dates reviews_pairings most_entries most_byes last_entry_round entries_close_at starts_by_itself
    time_zone is_restricted all_at_once repeats""".split()  # noqa: SIM905


@transaction.atomic
def change_terms(tournament_id: int, organiser: Player, plan: Plan) -> bool:
    """Entrants are told, and those who could not enter before are invited. False if nothing differs."""
    tournament, now = lock_as_organiser(tournament_id, organiser), timezone.now()
    check_is_waiting(tournament)
    club, before, were_asked = clubs.lock(tournament.club), _as_promised(tournament), set(admission.invited(tournament))
    new = revised(tournament, plan, now)
    for column in _TERMS:
        setattr(tournament, column, getattr(new, column))
    tournament.save()
    admission.choose(tournament, admission.members_named(club, plan.chosen or ()))
    _check_entrants_fit(tournament)
    entries.drop_void_byes(tournament, plan.planned_rounds)
    start = None if _is_same_minute(plan.starts_at, before["start"]) else plan.starts_at
    calendar.lay_out(tournament, start or before["start"], plan.planned_rounds)
    if _as_promised(tournament) == before:
        return False
    if not REVISIONS.allows(tournament.pk):
        sentence = _("The terms can be changed {count} times a day.").format(count=REVISIONS.most)
        raise REVISIONS.refusal(tournament.pk, sentence)
    notices.tell_entrants(tournament.log.create(act="terms_changed", organiser=organiser))
    notices.send(notices.opened, tournament, set(admission.invited(tournament)) - were_asked)
    return True


def revised(tournament: Tournament, plan: Plan, now: datetime) -> Tournament:
    """Checked, but not saved. An unchanged closing date or cap stays, even if a new one would be refused."""
    closing = tournament.entries_close_at
    keeps_closing = _is_same_minute(plan.entries_close_at, closing)
    is_same_cap = (plan.system, plan.most_entries) == (tournament.system, tournament.most_entries)
    keeps_cap = is_same_cap and not tournament.format.field_sets_rounds
    new = replace(
        plan,
        entries_close_at=None if keeps_closing else plan.entries_close_at,
        most_entries=Plan.most_entries if keeps_cap else plan.most_entries,
    ).new_tournament(tournament.club, now)
    if keeps_cap:
        new.most_entries = tournament.most_entries
    if keeps_closing:
        new.entries_close_at = closing
    if tournament.has_older_terms:
        new.time_zone = ""
    return new


def _is_same_minute(one: datetime | None, other: datetime | None) -> bool:
    """The form shows no seconds."""
    return bool(one and other and one.timestamp() // 60 == other.timestamp() // 60)


def _check_entrants_fit(tournament: Tournament) -> None:
    size = tournament.entries.count()
    if size > tournament.most_entries:
        sentence = _("{size} players have entered, and these terms have room for {most}.")
        raise Conflict("full", sentence.format(size=size, most=tournament.most_entries))
    left_out = tournament.entries.exclude(player__in=admission.chosen(tournament)).select_related("player").first()
    if tournament.is_restricted and left_out:
        sentence = _("{name} has entered. Choose them too, or withdraw them first.")
        raise Conflict("entered", sentence.format(name=left_out.player.introduction))


def _as_promised(tournament: Tournament) -> dict[str, Any]:
    return {column: getattr(tournament, column) for column in _TERMS} | {
        "options": tournament.rules.options(),
        "start": tournament.planned_start,
        "rounds": tournament.rounds.count(),
        "chosen": set(admission.chosen(tournament)),
    }
