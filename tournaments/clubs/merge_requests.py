"""Stores merge requests, and mails them. `tournaments.actions.merging` carries them out."""

from games.outbox.notices import queue
from games.players.models import Player
from tournaments.models import MEMBERS, Club, MergeRequest
from tournaments.notices.merges import merge_requested


def create_merge_request(club: Club, source: Player, target: Player) -> None:
    """Replace any earlier request for `source`. Needs the club's lock. A non-member is asked once they join."""
    MergeRequest.objects.filter(source=source).delete()
    request = MergeRequest.objects.create(club=club, source=source, target=target)
    if club.role_of(target) in MEMBERS:
        merge_requested.send(target, club=club.pk, merge=request.pk)


def send_pending_requests(club: Club, target: Player) -> None:
    requests = MergeRequest.objects.filter_pending().filter(club=club, target=target)
    queue([merge_requested.row(target, club=club.pk, merge=request.pk) for request in requests])
