"""Merges a member without an address (the source) into another member (the target), with all results."""

from contextlib import suppress
from typing import Any

from django.apps import apps
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games import hooks
from games.actions.friends import set_friend
from games.history.archive.shelves import file_game
from games.history.ratings.receivers import note_results, note_tables
from games.lib.errors import Conflict, NotFound, Refused
from games.lib.limits.rates import DAY, Rate
from games.lib.locks import Rows, lock_in_order
from games.models import Game
from games.players.handles import FORMER_PREFIX, handle_key, suggested_handle
from games.players.models import Player
from games.privacy.deletion import delete_account
from games.privacy.traces import former_guests
from games.visibility import LARGEST_ID
from tournaments.actions.renaming import replace_handle_copies
from tournaments.clubs import actions as clubs
from tournaments.clubs.matching import is_same_name
from tournaments.clubs.merge_requests import create_merge_request
from tournaments.clubs.offline import find_offline_member
from tournaments.clubs.rating import note_single_games
from tournaments.models import MEMBERS, Club, Entry, Friend, MergeRequest, SingleGame, Table, Tournament

MERGE_REQUESTS = Rate("merge requests of an organiser", 20, DAY)

# Every foreign key to a player is in exactly one of these collections, as `app.Model.field`.
MOVED_RELATIONS = (
    "games.Seat.player",
    "matches.Nomination.player",
    "leagues.LogEntry.player",
    "reviews.Puzzle.player",
    "reviews.Share.player",
    "tournaments.SingleSeat.player",
)
DEDUPLICATED_RELATIONS: dict[str, tuple[str, tuple[Any, ...]]] = {
    "leagues.Member.player": ("league", ("has_left", F("level").asc(nulls_last=True))),
    "tournaments.Admission.player": ("tournament", ("-state",)),
    "tournaments.Entry.player": ("tournament", ("is_withdrawn",)),
}
"""Moved too. If both players have a row for the same parent field, the first in the given ordering stays."""
RECOMPUTED_RELATIONS = (
    "ratings.Appearance.player",
    "ratings.Rating.player",
    "ratings.Result.player",
    "ratings.Rivalry.opponent",
    "ratings.Rivalry.player",
)
DELETED_RELATIONS = (
    "chat.Copy.reader",
    "chat.Mute.speaker",
    "outbox.Mail.player",
    "restores.VoidOffer.player",
    "tournaments.Membership.player",
    "tournaments.MergeRequest.source",
)
"""Deleted with the source's account."""
UNUSED_RELATIONS = (
    "account.EmailAddress.user",
    "admin.LogEntry.user",
    "archive.ImportedGame.uploader",
    "chat.Mute.reader",
    "chat.Report.reporter",
    "games.Game.host",
    "games.Move.typed_by",
    "games.Seat.friend",
    "leagues.LogEntry.organiser",
    "matches.Proposal.organiser",
    "notes.Note.player",
    "players.ApiToken.player",
    "players.Player_groups.player",
    "players.Player_user_permissions.player",
    "players.Vacation.player",
    "tournaments.Friend.player",
    "tournaments.JoinRequest.player",
    "tournaments.LogEntry.organiser",
    "tournaments.MergeRequest.target",
    "tournaments.RosterImport.organiser",
)
"""These need a login or an address, so a source has no rows in them."""


@transaction.atomic
def request_merge(club: Club, organiser: Player, source_handle: str, target_id: int) -> bool:
    """Return True if the merge is done, and False if it waits for the target's consent."""
    clubs.check_organiser(club, organiser)
    lock_in_order(*get_merge_locks(find_offline_member(club, source_handle), target_id))
    # The source may have claimed the account while we waited.
    source = find_offline_member(club, source_handle)
    target = club.players(*MEMBERS).exclude(pk=source.pk).filter(pk=target_id).first()
    if target is None:
        raise NotFound("not_a_member", _("That person is not a member of {club}.").format(club=club.name))
    if target.is_offline or target == organiser:
        _merge_players(source, target, target.username, target.display_name)
        return True
    _check_no_shared_event(source, target)
    if not MERGE_REQUESTS.allows(organiser.pk):
        sentence = _("You can ask for {count} merges a day.").format(count=MERGE_REQUESTS.most)
        raise MERGE_REQUESTS.refusal(organiser.pk, sentence)
    create_merge_request(club, source, target)
    return False


def find_merge_request(request_id: int, target: Player) -> MergeRequest:
    requests = MergeRequest.objects.filter_pending().filter(pk=min(request_id, LARGEST_ID), target=target)
    request = requests.select_related("club", "source").first()
    if request is None or request.club.role_of(target) not in MEMBERS:
        raise NotFound("no_merge_request", _("This question has been answered or taken back."))
    return request


@transaction.atomic
def answer_merge_request(request_id: int, target: Player, *, is_accepted: bool) -> None:
    lock_in_order(*get_merge_locks(find_merge_request(request_id, target).source, target.pk))
    request = find_merge_request(request_id, target)
    if is_accepted:
        _merge_players(request.source, request.target, request.target.username, request.target.display_name)
    else:
        request.is_declined = True
        request.save(update_fields=["is_declined"])


@transaction.atomic
def accept_invitation(club: Club, invitee: Player, name: str = "") -> Player:
    """Like `clubs.join`. A guest has no account to protect, so the merges that wait for them are done at once."""
    lock_in_order(*get_pending_locks(club, invitee))
    requests = list(_filter_pending(club, invitee).filter(target__kind=Player.Kind.GUEST))
    member = clubs.join(club, invitee, name=name)
    for request in requests:
        handle, display_name = _select_names(request.source, member, is_own_choice=bool(name.strip()))
        # After a conflict the request stays pending, and answering it names the cause.
        with suppress(Refused), transaction.atomic():
            _merge_players(request.source, member, handle, display_name)
    return member


def get_pending_locks(club: Club, target: Player) -> list[Rows]:
    """Return the rows to lock before `target` joins `club`, or answers one of its requests."""
    locks = [rows for request in _filter_pending(club, target) for rows in get_merge_locks(request.source, target.pk)]
    return [Club.objects.filter(pk=club.pk), *locks]


def get_merge_locks(source: Player, target_id: int) -> list[Rows]:
    own_clubs = source.memberships.values("club")
    return [
        apps.get_model("leagues.League").objects.filter(club__in=own_clubs),
        apps.get_model("matches.Match").objects.filter(nominations__player=source),
        *(rows for get_locks in hooks.deletion_locks for rows in get_locks(source)),
        Player.objects.filter(pk__in=[source.pk, target_id]),
        former_guests(),
        Game.objects.filter(seats__player=source),
    ]


def _filter_pending(club: Club, target: Player) -> QuerySet[MergeRequest]:
    return MergeRequest.objects.filter_pending().filter(club=club, target=target)


def _select_names(source: Player, member: Player, *, is_own_choice: bool) -> tuple[str, str]:
    """Return the handle and the display name of a new `member` after the merge, both from the same name.

    The club's spelling in `source` replaces that of the invitation, but not one that `member` has submitted.
    """
    name = member.display_name
    if name in ("", source.display_name) or (not is_own_choice and is_same_name(name, source.display_name)):
        return source.username, source.display_name
    handle = suggested_handle(name)
    # `join` has appended a number if `source` holds that handle.
    return (handle if handle_key(handle) == source.handle_key else member.username), name


def _merge_players(source: Player, target: Player, handle: str, display_name: str) -> None:
    """Needs `get_merge_locks`. Afterwards `target` has both names, and `source` is deleted and has no results."""
    _check_no_shared_event(source, target)
    game_ids = list(source.seats.order_by("game").values_list("game", flat=True))
    tables = Table.objects.filter(sittings__entry__player=source, game=None).exclude(recorded_at=None)
    note_tables(list(tables.values_list("pk", flat=True)))
    note_single_games(SingleGame.objects.filter(seats__player=source).values_list("pk", flat=True))
    replace_handle_copies(source, handle)
    if handle != source.username:
        # The source's name is not logged, because deleting the target's account could not erase it.
        for tournament in Tournament.objects.filter(entries__player=source):
            tournament.log.create(act="merged", facts={"name": handle})
    for relation, (parent, ordering) in DEDUPLICATED_RELATIONS.items():
        _delete_duplicates(relation, parent, ordering, source, target)
    for relation in (*MOVED_RELATIONS, *DEDUPLICATED_RELATIONS):
        rows, field = _get_rows(relation)
        rows.filter(**{field: source}).update(**{field: target})
    if target.is_offline and not MergeRequest.objects.filter(source=target).exists():
        MergeRequest.objects.filter(source=source).update(source=target)
    _delete_source(source)
    if (handle, display_name) != (target.username, target.display_name):
        target.username, target.display_name = handle, display_name
        target.save(update_fields=["username", "handle_key", "display_name"])
    _update_games(game_ids, target)


def _delete_source(source: Player) -> None:
    """Deletion erases an account's names from logs and mails. These now mean the target, so they are removed first."""
    placeholder = f"{FORMER_PREFIX}merged-{source.pk}"
    Player.objects.filter(pk=source.pk).update(username=placeholder, handle_key=placeholder, display_name="")
    source.memberships.all().delete()
    delete_account(source)


def _update_games(game_ids: list[int], target: Player) -> None:
    for game in Game.objects.filter(pk__in=game_ids).order_by("pk"):
        if game.status == Game.Status.FINISHED:
            file_game(game)
            note_results([game.pk])
        elif game.status == Game.Status.PLAYING and not target.is_offline:
            set_friend(game.pk, target, None)


def _get_rows(relation: str) -> tuple[QuerySet[Any], str]:
    """Return all rows of the relation's model, and the name of its field."""
    model, _dot, field = relation.rpartition(".")
    return apps.get_model(model)._base_manager.all(), field


def _delete_duplicates(relation: str, parent: str, ordering: tuple[Any, ...], source: Player, target: Player) -> None:
    rows, field = _get_rows(relation)
    own_rows = rows.filter(**{f"{field}__in": [source, target]}).order_by(*ordering, "pk")
    kept_ids: dict[int, int] = {}
    for row_id, parent_id in own_rows.values_list("pk", parent):
        kept_ids.setdefault(parent_id, row_id)
    own_rows.exclude(pk__in=kept_ids.values()).delete()


def _check_no_shared_event(source: Player, target: Player) -> None:
    if event := _find_shared_event(source, target):
        sentence = _("{source} and {target} cannot be merged, because both took part in {event}.")
        raise Conflict(
            "shared_event", sentence.format(source=source.introduction, target=target.introduction, event=event)
        )


def _find_shared_event(source: Player, target: Player) -> str:
    """Return the name of an event in which one person cannot have been both players, or ""."""
    # Two entries without a starting number have no results, so one of them can be deleted.
    started = Tournament.objects.filter(entries__in=Entry.objects.filter(player=source).exclude(number=None))
    entered = Tournament.objects.filter(entries__player=source)
    # Whoever types in another entrant's moves has seen that hand.
    friends = Friend.objects.filter(player=target, tournament__ended_at=None).exclude(entry__player=source)
    shared = [
        Tournament.objects.filter(pk__in=started, entries__player=target),
        Tournament.objects.filter(pk__in=entered, entries__player=target, entries__number__isnull=False),
        Tournament.objects.filter(pk__in=entered, friends__in=friends),
    ]
    seasons = entered.exclude(division=None).values_list("division__league", "division__season")
    shared += [
        Tournament.objects.filter(division__league=league_id, division__season=season, entries__player=target)
        for league_id, season in seasons
    ]
    if tournament := next((found for tournaments in shared if (found := tournaments.first())), None):
        return tournament.title
    if game := SingleGame.objects.filter(seats__player=source).filter(seats__player=target).first():
        return _("the single game of {date}").format(date=date_format(game.played_on))
    matches = apps.get_model("matches.Match").objects.filter(nominations__player=source)
    if match := matches.filter(nominations__player=target).first():
        return _("the line-ups of match {id}").format(id=match.pk)
    return ""
