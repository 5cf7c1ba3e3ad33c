"""What a list needs to know of a kind of event."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, Func, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import ngettext

from games.engine.position import Rules
from games.notices.story import rules_title
from games.notices.vocabulary import option_terms
from games.players.models import Player
from tournaments.models import MEMBERS, Membership
from tournaments.visibility import public_clubs


@dataclass(frozen=True)
class Event:
    """One line of a list, in its reader's language."""

    kind: str
    id: int
    name: str
    path: str
    facts: list[str]
    state: str = ""
    is_entered: bool = False
    entry_path: str = ""
    """Where a POST enters the viewer. Empty if they cannot enter."""


class Kind(ABC):
    name: str
    """Stored in mails, so it never changes. A mail about one such event has its id under this name."""

    @abstractmethod
    def listed(self, viewer: Player | None, now: datetime) -> QuerySet[Any]:
        """Those that the viewer may see, each with `stage`, `ended`, `is_own`, `can_enter` and `created_at`.

        A stage is a tournament's status, and `is_own` says that the event is of one of the viewer's clubs.
        """

    @abstractmethod
    def describe(self, rows: QuerySet[Any], viewer: Player | None, now: datetime) -> list[Event]:
        """Some of `listed`, in one query."""


def has_role(viewer: Player | None, *roles: Membership.Role, club: str = "club") -> Exists:
    return Exists(Membership.objects.filter(club=OuterRef(club), player=viewer.pk if viewer else 0, role__in=roles))


def is_member(viewer: Player | None, club: str = "club") -> Exists:
    return has_role(viewer, *MEMBERS, club=club)


def may_join_club(viewer: Player | None) -> Q:
    """What `clubs.join` asks. A visitor is taken for someone who is new to the club."""
    is_free = Q(club__is_open=True) & public_clubs("club__") & ~Q(has_role(viewer, Membership.Role.BANNED))
    was_asked = has_role(viewer, Membership.Role.INVITED, Membership.Role.DECLINED)
    return Q(club__is_closed=False) & (Q(is_member(viewer)) | Q(was_asked) | is_free)


def count_of(rows: QuerySet[Any]) -> Subquery:
    """For rows that name an outer one."""
    return Subquery(rows.order_by().values(count=Func("pk", function="COUNT")), output_field=IntegerField())


def game_of(rules: Rules) -> str:
    return ", ".join([rules_title(rules), *option_terms(rules, with_defaults=False)])


def so_many_players(count: int) -> str:
    return ngettext("%(count)s player", "%(count)s players", count) % {"count": count}
