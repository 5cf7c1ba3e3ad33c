import re

import pytest

from games.history.ratings.updating import catch_up
from games.lib.errors import NotFound
from games.models import Game
from tests.access.test_routes import text_of
from tests.access.world import path_to, routes
from tests.tournaments.matches.sides import api, browser_of, challenged, resign, started
from tournaments.clubs.actions import change_club
from tournaments.clubs.invitations import Invitee, invite

SHOWS_PLAY = re.compile(r"(api/v1/)?(matches|tournaments|clubs|players|archive|games/<[^/]*/?$)")


def close(side, members_only=True):
    change_club(side.club, side.organiser, side.club.name, is_open=True, members_only=members_only)


@pytest.mark.parametrize("strict", ["home", "away"])
@pytest.mark.slow
def test_the_stricter_club_decides_on_every_route(home, away, ada, strict):
    match = started(home, away, 1)
    resign(match, away.members[0])
    catch_up()
    closed, public = (home, away) if strict == "home" else (away, home)
    close(closed)
    catch_up()
    game = Game.objects.get()
    named = {"match_id": match.pk, "tournament_id": match.tournament_id, "game_id": game.pk, "slug": public.club.slug}
    patterns = [pattern for _name, pattern in routes() if SHOWS_PLAY.match(pattern)]
    paths = [path_to(pattern, named | {"name": public.names(1)[0]}) for pattern in patterns]
    lists = [f"/archive/?club={public.club.slug}", f"/archive/?tournament={match.tournament_id}"]
    browser = browser_of(ada)

    for path in [*paths, *lists]:
        is_api = path.startswith("/api/v1/")
        text = text_of(api(ada, "get", path.removeprefix("/api/v1")) if is_api else browser.get(path))
        assert closed.club.name not in text and f"/players/{closed.names(1)[0]}/" not in text, path
        assert f'"{closed.names(1)[0]}"' not in text, path

    for member in (home.members[3], away.members[3]):
        assert api(member, "get", f"/matches/{match.pk}").json()["score"]["home-club"] == 1
        for path in (*lists, match.get_absolute_url()):
            assert game.get_absolute_url() in browser_of(member).get(path).text, path
        assert browser_of(member).get(game.get_absolute_url()).status_code == 200
    assert browser_of(public.organiser).get(closed.club.get_absolute_url()).status_code == 404
    close(closed, members_only=False)
    assert browser.get(game.get_absolute_url()).status_code == 200


def test_a_club_for_members_only_is_challenged_only_by_those_who_know_it(home, away, ada):
    close(home)
    close(away)
    with pytest.raises(NotFound):
        challenged(home, away)
    invite(away.club, away.organiser, Invitee(home.organiser.email))

    match = started(home, away, 1)

    assert (api(ada, "get", f"/matches/{match.pk}").status_code, Game.objects.get().is_public) == (404, False)
    assert api(ada, "get", f"/matches/{challenged(away, home).pk}").status_code == 404
