"""The routes for clubs."""

from ninja import Router, Schema, Status

from games.api.root import PROBLEMS, Request
from tournaments.clubs import actions
from tournaments.clubs.matching import MatchPolicy
from tournaments.clubs.offline import add_offline_member
from tournaments.visibility import find_club

router = Router(tags=["clubs"])


class NewClub(Schema):
    name: str
    open: bool = True
    members_only: bool = False


class FoundedClub(Schema):
    slug: str


class Member(Schema):
    name: str


class NewMember(Member):
    namesake: bool = False


@router.post("/clubs", response={201: FoundedClub, **PROBLEMS})
def found_club(request: Request, body: NewClub) -> Status[FoundedClub]:
    """The caller is its organiser. Anyone may join, unless `open` is false or it is for members only."""
    club = actions.found_club(request.auth, body.name, is_open=body.open, members_only=body.members_only)
    return Status(201, FoundedClub(slug=club.slug))


@router.post("/clubs/{slug}/members", response={201: Member, **PROBLEMS})
def add_member(request: Request, slug: str, body: NewMember) -> Status[Member]:
    """For organisers. Takes the full name of a member who has no address, and answers with their player name."""
    player = add_offline_member(
        find_club(slug, request.auth), request.auth, body.name, MatchPolicy(allows_namesakes=body.namesake)
    )
    return Status(201, Member(name=player.username))
