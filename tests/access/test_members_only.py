"""Every route, asked by those outside a club for members only. The routes are not listed, so new ones are held too."""

import re

import pytest
from django.urls import reverse

from games.history.ratings.updating import catch_up
from games.lib.errors import Forbidden
from games.models import Game
from games.players.accounts import add_player
from tests.access.forms import ACTS, filled_in
from tests.access.test_routes import text_of, watched
from tests.access.world import MEMBER, OWNER, STRANGER, VISITOR, path_to, routes, undone
from tests.tournaments.running import advanced, end_round
from tournaments import actions
from tournaments.actions import moderation
from tournaments.clubs.actions import change_club, find_club, join
from tournaments.clubs.invitations import Invitee, invite
from tournaments.models import Tournament

pytestmark = pytest.mark.slow

SECRETS = ("Home Club", "Secret Cup", "Insider", "Home League")
NOWHERE = {
    "slug": "no-such-club",
    "tournament_id": 987_654,
    "game_id": 987_654,
    "match_id": 987_654,
    "league_id": 987_654,
}
FOR_THE_INVITED = ("club", "join_club", "leave_club", "clubs", "export_data")


@pytest.fixture
def closed(world):
    """The world's club, with a cup that was played and rated while it was public. Returns the routes' arguments."""
    owner, club = world.players[OWNER], find_club(world.arguments["slug"])
    cup = actions.open_tournament(club, owner, actions.Plan("Secret Cup", 1))
    for player in (owner, add_player("Insider", "insider@private.example")):
        actions.enter(cup.pk, player)
    actions.start(cup.pk, owner)
    end_round(advanced(cup), move_count=2)
    catch_up()
    assert "Insider" in world.ask(VISITOR, "get", "/players/Owner/").text
    for tournament in Tournament.objects.filter(club=club):
        moderation.rename_tournament(tournament, "Secret Cup")
    change_club(club, owner, club.name, is_open=True, members_only=True)
    catch_up()
    game = Game.objects.get(tournament_table__round__tournament=cup)
    return world.arguments | {"tournament_id": cup.pk, "game_id": game.pk, "round_number": 1}


def requests(world, arguments):
    """Each route's name, a path, and whether that path names something of the club."""
    for name, pattern in routes():
        if name != "admin":
            is_of_club = re.search(r"clubs/<[^>]*slug>|tournament_id>|match_id>|league_id>|^(api/v1/)?games/<", pattern)
            yield name, path_to(pattern, arguments), bool(is_of_club)
    yield "archive_names", f"{reverse('archive_names')}?q=insi", False
    for name in ("archive", "archive_download"):
        (pattern,) = [pattern for each, pattern in routes() if each == name]
        for query in (f"club={arguments['slug']}", f"tournament={arguments['tournament_id']}", "player=Owner"):
            yield name, f"{path_to(pattern, arguments)}?{query}", False


def answer(world, role, method, name, path, arguments, form):
    form = form | {"act": ACTS.get(name, ""), "club": arguments["slug"]}
    with undone():
        response, has_written = watched(world, role, method, path, form if method == "post" else None)
        text = re.sub(r'value="\w{64}"', "", text_of(response))
    return response.status_code, text, has_written


@pytest.mark.parametrize("role", [VISITOR, STRANGER, "invited"])
def test_to_others_the_club_is_like_one_that_never_was(world, closed, role):
    is_invited, faults, form = role == "invited", [], filled_in(world)
    if is_invited:
        role = STRANGER
        invite(find_club(closed["slug"]), world.players[OWNER], Invitee("Stranger"))
    nowhere = closed | NOWHERE
    both = zip(requests(world, closed), requests(world, nowhere), strict=True)
    for (name, path, is_of_club), (_name, other_path, _is_of_club) in both:
        may_know = is_invited and name in FOR_THE_INVITED
        for method in ("get", "post") if is_of_club or name.startswith("api:") else ("get",):
            status, text, has_written = answer(world, role, method, name, path, closed, form)
            where = f"{method} {path} ({name}, {status})"
            faults += [f"{where} shows {secret}" for secret in SECRETS[may_know:] if secret in text]
            if not is_of_club or may_know:
                continue
            if status < 300 or has_written:
                faults.append(f"{where} is let in")
            if not is_invited and status != 405:
                other_status, other_text, _ = answer(world, role, method, name, other_path, nowhere, form)
                if (status, without_names(text)) != (other_status, without_names(other_text)):
                    faults.append(f"{where} differs from what is not there")

    assert not faults, "\n".join(faults)


def without_names(text):
    return re.sub(r"\d+|home-club|no-such-club", "", text)


def test_members_see_it_all_and_those_who_leave_keep_their_own_games(world, closed):
    club, game = find_club(closed["slug"]), f"/games/{closed['game_id']}/"
    paths = [
        club.get_absolute_url(),
        f"/api/v1/tournaments/{closed['tournament_id']}",
        game,
        "/archive/?club=home-club",
    ]
    paths += [path for name, path, _ in requests(world, closed) if name in ("archive_download", "tournament_csv")]

    for path in paths:
        assert "Insider" in text_of(world.ask(MEMBER, "get", path)), path
    assert world.ask(MEMBER, "get", world.games["sealed"].get_absolute_url()).status_code == 404

    club.memberships.filter(player=world.players[MEMBER]).update(role="organiser")
    assert world.ask(OWNER, "post", reverse("leave_club", args=[club.slug])).url == reverse("clubs")

    assert [world.ask(OWNER, "get", path).status_code for path in paths[:3]] == [404, 404, 200]
    assert world.ask(OWNER, "get", f"/tournaments/{world.arguments['tournament_id']}/").status_code == 200


def test_an_invitation_opens_the_club_and_switching_back_restores_the_ratings(world, closed):
    club, owner = find_club(closed["slug"]), world.players[OWNER]
    with pytest.raises(Forbidden, match="by invitation only"):
        join(club, world.players[STRANGER])
    invite(club, owner, Invitee("Stranger"))

    assert "Accept" in world.ask(STRANGER, "get", club.get_absolute_url()).text
    world.ask(STRANGER, "post", reverse("join_club", args=[club.slug]))
    assert "Insider" in world.ask(STRANGER, "get", club.get_absolute_url()).text

    world.ask(OWNER, "post", reverse("change_club", args=[club.slug]), {"name": club.name})
    catch_up()

    assert "Insider" in world.ask(VISITOR, "get", "/players/Owner/").text
    assert Game.objects.get(pk=closed["game_id"]).is_public
