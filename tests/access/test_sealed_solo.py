"""Until a solo duplicate ends, nothing that one entrant does changes what anyone else is shown or sent."""

import re

import pytest
from django.test import Client
from django.utils import timezone

from games import actions as game_actions
from games.models import Game
from games.players.accounts import add_player
from games.players.tokens import issue_token
from tests.access.test_routes import text_of
from tests.access.world import MEMBER, OPPONENT, OWNER, VISITOR, World, path_to, routes, undone
from tests.mailing import answer, collect, only
from tests.playing import play
from tests.tournaments.running import advanced
from tests.tournaments.solos import games_of, past_its_last_day, play_best, solo, swept
from tournaments import actions
from tournaments.clubs.year import this_year
from tournaments.models import Round

pytestmark = pytest.mark.slow

NOT_ABOUT_PLAY = ("admin", "account_", "mailbox", "api:openapi")
BY_CHANCE = re.compile(r'value="\w{64}"')


@pytest.fixture
def site(db, settings, time_machine):
    """The owner organises, the opponent has made one move, and the member has withdrawn. Fast has not begun."""
    settings.RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS = False
    time_machine.move_to(timezone.now(), tick=False)
    players = {role: add_player(role.title(), f"{role}@private.example") for role in (OWNER, OPPONENT, MEMBER, "fast")}
    tournament = solo(players[OWNER], [players[role] for role in (OPPONENT, MEMBER, "fast")])
    actions.withdraw(tournament.pk, players[MEMBER])
    games = {role: games_of(tournament, players[role])[0] for role in (OPPONENT, "fast")}
    play(games[OPPONENT])
    arguments = {"slug": tournament.club.slug, "tournament_id": tournament.pk, "name": "Fast", "year": this_year()}
    world = World(players, games, arguments | {"key": "calendar-key"}, 0, 0, {})
    players[OPPONENT].calendar_key = "calendar-key"
    players[OPPONENT].save()
    for role, player in players.items():
        client = Client()
        client.force_login(player)
        world.sessions[role] = client.cookies[settings.SESSION_COOKIE_NAME].value
        world.tokens[role] = issue_token(player, "script")
    Game.objects.update(seen_at=timezone.now())
    return world, tournament


def all_that_is_shown(world, tournament):
    """Each route with the other's game and with the reader's own, and the searches that would find either."""
    patterns = [pattern for name, pattern in routes() if not name.startswith(NOT_ABOUT_PLAY)]
    paths, own_paths = (
        {path_to(pattern, world.arguments | {"game_id": world.games[role].pk}) for pattern in patterns}
        for role in ("fast", OPPONENT)
    )
    for name, pattern in routes():
        if name in ("archive", "archive_download"):
            queries = (f"club={tournament.club.slug}", f"tournament={tournament.pk}", "player=Fast")
            paths |= {f"{path_to(pattern, {})}?{query}" for query in queries}
    shown = {}
    # A visitor is shown no more than these two.
    for role, asked in ((OPPONENT, paths | own_paths), (OWNER, paths)):
        for path in sorted(asked):
            with undone():
                response = world.ask(role, "get", path)
                assert response.status_code < 500, path
                shown[role, path] = response.status_code, BY_CHANCE.sub("", text_of(response))
    return shown


def test_no_route_tells_of_another_entrants_play_before_the_end(site):
    world, tournament = site
    before = all_that_is_shown(world, swept(tournament))

    game_actions.resign(play_best(world.games["fast"], 5).pk, world.players["fast"])
    assert swept(tournament).status == "playing"
    after = all_that_is_shown(world, tournament)

    assert [asked for asked in before if before[asked] != after[asked]] == []
    assert "seed_hash" in after[OPPONENT, "/settings/export/"][1]
    seed = Round.objects.get().seed
    assert seed == world.games["fast"].seed
    assert [asked for asked, (_status, text) in after.items() if seed in text] == []
    game, position = world.games["fast"].pk, f"/tournaments/{tournament.pk}/rounds/1/moves/1/"
    for role in (OPPONENT, "fast"):
        assert world.ask(role, "get", f"/api/v1/games/{game}/record").status_code in (403, 404)
        assert world.ask(role, "get", position).status_code == 404
    assert seed not in text_of(world.ask("fast", "get", f"/games/{game}/deal/"))

    # The same doors open at the end, which shows that the walk would have noticed.
    past_its_last_day(tournament)
    assert seed in text_of(world.ask(OPPONENT, "get", f"/api/v1/games/{game}/record"))
    assert "Fast" in text_of(world.ask(VISITOR, "get", position))


def test_no_mail_does_either(site):
    world, tournament = site
    turn = only(collect(), "turn", world.players[OPPONENT])

    def answers():
        with undone():
            commands = ("standings", "games", "board", "review", f"review {world.games['fast'].pk}")
            commands += ("puzzle", f"puzzle {world.games['fast'].pk}")
            return [(mail.to, mail.text) for command in commands for mail in answer(turn, command)]

    before = answers()
    game_actions.resign(play_best(world.games["fast"], 5).pk, world.players["fast"])
    advanced(tournament)
    assert {mail.to for mail in collect()} == {world.players["fast"].email}
    assert len(before) >= 4
    assert answers() == before
