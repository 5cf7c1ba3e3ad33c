"""Confirmed member lists wait as rows, and workers invite their people one at a time."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from hashlib import sha256

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from games.lib.errors import Refused
from games.lib.limits.rates import DAY, Rate
from games.lib.wakeups import wake
from games.players.models import Player
from tournaments.clubs.actions import check_organiser, lock
from tournaments.clubs.importing import Remark, admit, with_holders_first
from tournaments.clubs.matching import MatchPolicy
from tournaments.files.roster import Person
from tournaments.models import Club, RosterImport, RosterRow

logger = logging.getLogger(__name__)

State = RosterRow.State

TASK = "tournaments.tasks.invite_from_rosters"
IMPORTS = Rate("member lists confirmed", 20, DAY)
KEPT_FOR = timedelta(days=7)


@dataclass(frozen=True)
class Progress:
    waiting: int = 0
    invited: int = 0
    known: int = 0
    """Members, and those who were invited before."""
    refused: int = 0
    added: int = 0
    """Without an address, and so members at once."""

    @property
    def done(self) -> int:
        return self.invited + self.added + self.known + self.refused

    @property
    def total(self) -> int:
        return self.done + self.waiting


@transaction.atomic
def queue(club: Club, organiser: Player, people: Sequence[Person], form: str) -> RosterImport:
    """`form` is what confirmed the list. Sent twice, it gives the same import."""
    check_organiser(lock(club), organiser)
    digest = sha256(form.encode()).hexdigest()
    roster, is_new = club.imports.get_or_create(digest=digest, defaults={"organiser": organiser})
    if not is_new:
        return roster
    if not IMPORTS.allows(organiser.pk):
        raise IMPORTS.refusal(organiser.pk, _("You can import {count} lists a day.").format(count=IMPORTS.most))
    RosterRow.objects.bulk_create(
        RosterRow(
            roster=roster,
            sheet=person.sheet,
            number=person.row,
            name=person.name,
            address=person.address,
            is_sharing=person.is_sharing,
        )
        for person in with_holders_first(people)
    )
    wake(TASK)
    return roster


def progress_of(roster: RosterImport) -> Progress:
    return Progress(**dict(roster.rows.order_by().values_list("state").annotate(Count("pk"))))


def refusals_of(roster: RosterImport) -> list[Remark]:
    return [Remark(row.number, row.sheet, row.refusal) for row in roster.rows.filter(state=State.REFUSED)]


def waiting() -> QuerySet[RosterRow]:
    return RosterRow.objects.filter(state=State.WAITING)


def invite_waiting(most: int | None = None) -> None:
    for row in list(waiting().select_related("roster__club")[:most]):
        _settle(row.roster.club, row.pk)


def forget_old(now: datetime) -> None:
    RosterImport.objects.filter(created_at__lte=now - KEPT_FOR).exclude(rows__state=State.WAITING).delete()


@transaction.atomic
def _settle(club: Club, row_id: int) -> None:
    """The club's lock comes first, as in deleting an account. Another worker may have held it for this very row."""
    club = lock(club)
    row = waiting().select_for_update(of=("self",)).select_related("roster__organiser").filter(pk=row_id).first()
    if row is None:
        return
    with row.roster.organiser.locale():
        row.state, row.refusal = _try_to_invite(club, row)
    row.name, row.address = "", row.address if row.state == State.REFUSED else ""
    row.save()


def _try_to_invite(club: Club, row: RosterRow) -> tuple[RosterRow.State, str]:
    try:
        person = Person(row.name, row.address, row.number, row.sheet, row.is_sharing)
        is_new = admit(club, row.roster.organiser, person, MatchPolicy(before=row.roster.created_at))
    except Refused as refusal:
        return State.REFUSED, refusal.message
    except InterfaceError, OperationalError:
        # The database is away or busy, which says nothing of this row. It stays due.
        raise
    except Exception:
        logger.exception("Row %s of a member list could not be invited. The others go on.", row.pk)
        return State.REFUSED, _("{name} was not invited, through a fault of ours.").format(name=row.address or row.name)
    if not is_new:
        return State.KNOWN, ""
    return State.INVITED if row.address else State.ADDED, ""
