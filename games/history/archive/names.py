"""Whom a name in a search stands for, and which names to suggest, of those that the viewer may see."""

import re
from dataclasses import dataclass

from django.db.models import Exists, F, Min, OuterRef, Q, QuerySet
from django.db.models.lookups import StartsWith
from django.utils.translation import gettext as _

from games import hooks
from games.bots import BOTS
from games.history.archive.imports import visible_imports
from games.history.archive.models import ImportedName, ImportFiling
from games.history.archive.shelves import name_key, player_shelf
from games.lib.errors import Refused
from games.players.accounts import player_named
from games.players.handles import FORMER_PREFIX, handle_key
from games.players.models import Player
from games.players.names import partly_called, with_display_name, words_of
from games.visibility import visible_games, visible_people

MOST_SUGGESTED = 8
FEWEST_LETTERS = 2

_INTRODUCTION = re.compile(r".+ \((\S+)\)")
_HAS_GONE = Q(is_active=False) & (
    Q(kind__in=[Player.Kind.PERSON, Player.Kind.OFFLINE]) | Q(handle_key__startswith=FORMER_PREFIX)
)


@dataclass(frozen=True)
class Suggestion:
    name: str
    """What to search for."""
    label: str


def account_called(typed: str, viewer: Player | None) -> Player | None:
    """By any name that the site shows: a handle, a display name, or both as in `Ada King (Ada)`. Raises `Refused`."""
    if handle_key(typed) in BOTS:
        return player_named(typed)
    is_not_kept = Q(*(~is_kept_from(viewer) for is_kept_from in hooks.member_screens), pk__isnull=False)
    players = _players(viewer, or_gone=_has_played(viewer) | is_not_kept)
    handle = both[1] if (both := _INTRODUCTION.fullmatch(typed)) else typed
    by_handle = players.filter(handle_key=handle_key(handle))
    found = [each for each in by_handle if not both or handle_key(each.introduction) == handle_key(typed)]
    found = found or list(with_display_name(players, typed).order_by("handle_key")[:MOST_SUGGESTED])
    if len(found) > 1:
        sentence = _("Several players are called “{name}”. Give one of these player names: {names}.")
        raise Refused("ambiguous", sentence.format(name=typed, names=", ".join(each.username for each in found)))
    return next(iter(found), None)


def is_in_imports(name: str, viewer: Player | None) -> bool:
    filings = ImportFiling.objects.filter(shelf=player_shelf(name_key(name)))
    return filings.filter(Exists(visible_imports(viewer).filter(pk=OuterRef("game")))).exists()


def suggestions(typed: str, viewer: Player | None, *, among_imports: bool = False) -> list[Suggestion]:
    """Names that start with what was typed come first, and accounts before the players of imports."""
    words = words_of(typed)
    if len("".join(words)) < FEWEST_LETTERS:
        return []
    found = [] if among_imports else _accounts(typed, viewer)
    if len(found) < MOST_SUGGESTED:
        taken = {handle_key(each.name) for each in found}
        label = "{name}" if among_imports else _("{name} (in imported games)")
        imported = [name for name in _imported(words, viewer) if handle_key(name) not in taken]
        found += [Suggestion(name, label.format(name=name)) for name in imported]
    return found[:MOST_SUGGESTED]


def _accounts(typed: str, viewer: Player | None) -> list[Suggestion]:
    # A deactivated account's name may be why it was deactivated, so it is offered only where a game shows it anyway.
    players = partly_called(_players(viewer, or_gone=_has_played(viewer)), typed)
    starts = StartsWith(F("handle_key"), handle_key(words_of(typed)[0]))
    best = players.alias(starts=starts).order_by("-starts", "handle_key")[:MOST_SUGGESTED]
    return [Suggestion(player.username, player.introduction) for player in best]


def _imported(words: list[str], viewer: Player | None) -> list[str]:
    names = ImportedName.objects.filter(*(Q(key__contains=handle_key(word)) for word in words))
    seen = names.filter(Exists(visible_imports(viewer).filter(pk=OuterRef("game"))))
    spellings = (
        seen.values("key").annotate(spelling=Min("name")).alias(starts=StartsWith(F("key"), handle_key(words[0])))
    )
    return list(spellings.order_by("-starts", "key").values_list("spelling", flat=True)[:MOST_SUGGESTED])


def _players(viewer: Player | None, or_gone: Q) -> QuerySet[Player]:
    """The bots, the people in the site's lists, and those deleted or deactivated players who meet the condition."""
    is_listed = Exists(visible_people(viewer).filter(pk=OuterRef("pk")))
    return Player.objects.filter(Q(is_listed) | Q(kind=Player.Kind.BOT) | (_HAS_GONE & or_gone))


def _has_played(viewer: Player | None) -> Q:
    return Q(Exists(visible_games(viewer).filter(seats__player=OuterRef("pk"), seats__has_accepted=True)))
