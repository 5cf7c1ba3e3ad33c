"""A site with one of everything that someone must not see, and a way to ask it as anyone."""

import json
import re
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.conf import settings
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from games import actions
from games.engine.record import write_record
from games.history.archive.imports import import_record
from games.history.reviews.work import verdicts_now
from games.outbox.models import Mail
from games.players.accounts import add_player
from games.players.tokens import issue_token
from tests.playing import fresh, play, start_game
from tests.tournaments.leagues import running as leagues
from tests.tournaments.running import advanced, field_of, running_games
from tournaments import actions as tournaments
from tournaments.clubs import roster_queue
from tournaments.clubs.actions import found_club, join
from tournaments.clubs.invitations import Invitee, invite
from tournaments.clubs.offline import add_offline_member, find_offline_member
from tournaments.clubs.single_games import Slip, enter_game
from tournaments.clubs.year import this_year
from tournaments.files.roster import Person
from tournaments.matches import challenges
from tournaments.matches.terms import Terms
from tournaments.models import MergeRequest

VISITOR, STRANGER, OPPONENT, MEMBER, RIVAL, OWNER = ROLES = (
    "visitor",
    "stranger",
    "opponent",
    "member",
    "rival",
    "owner",
)
"""The rival organises another club. The owner runs the club and hosts the games, to show that doors do open."""


@dataclass
class World:
    players: dict
    games: dict
    arguments: dict
    """For each parameter of a route, the owner's thing."""
    imported: int
    in_review: int
    secrets: dict
    """Each text, with the roles that may read it."""
    typed_table: dict = field(default_factory=dict)
    """The parameters that name a real table with a result."""
    puzzle: dict = field(default_factory=dict)
    """Those that name one of the owner's puzzles."""
    tokens: dict = field(default_factory=dict)
    sessions: dict = field(default_factory=dict)
    client: Client = field(default_factory=lambda: Client(raise_request_exception=False))

    def ask(self, role, method, path, data=None, **options):
        self.client.cookies.clear()
        if role != VISITOR:
            self.client.cookies[settings.SESSION_COOKIE_NAME] = self.sessions[role]
        if path.startswith("/api/"):
            options |= {"content_type": "application/json"} if method != "get" else {}
            options |= {"headers": {"Authorization": f"Bearer {self.tokens[role]}"}} if role != VISITOR else {}
        return getattr(self.client, method)(path, data, **options)


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def routes(patterns=None, prefix="", namespace=""):
    """Each route's name and pattern. Those of the admin all have the name of their group."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + str(each.pattern).strip("^$")
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, pattern, f"{each.namespace}:" if each.namespace else namespace)
        else:
            yield "admin" if namespace == "admin:" else namespace + (each.name or each.callback.__name__), pattern


def path_to(pattern, arguments):
    pattern = re.sub(r"\(\?P(<\w+>)[^)]*\)", r"\1", re.sub(r"\(\?:\w+\)\?|(?<=/)\?$", "", pattern))
    return "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda name: str(arguments.get(name[1], 1)), pattern)


def build_world():
    players = {role: add_player(role.title(), f"{role}@private.example") for role in ROLES if role != VISITOR}
    owner, opponent = players[OWNER], players[OPPONENT]
    club = found_club(owner, "Home Club")
    join(club, players[MEMBER])
    found_club(players[RIVAL], "Rival Club")
    invite(club, owner, Invitee("club-guest@private.example"))

    sealed_round = _started(club, owner, [owner, opponent, *field_of(2)], is_duplicate=True)
    games = {
        "running": start_game(owner, opponent),
        "private": play(start_game(owner, opponent, is_public=False), 2),
        "sealed": running_games(sealed_round)[0],
        "invitation": actions.challenge(owner, ["Opponent", "game-guest@private.example"], actions.Terms()),
    }
    if not games["sealed"].seat_of(opponent):
        games["sealed"] = running_games(sealed_round)[1]
    in_review = _started(club, owner, [owner, opponent, players[MEMBER], players[RIVAL]], reviews_pairings=True)
    over = actions.resign(play(start_game(owner, opponent), 6).pk, opponent)
    verdicts_now(over)
    imported = import_record(owner, json.dumps(write_record(fresh(over).record())).encode(), None, timezone.localdate())
    for game in (games["running"], games["private"]):
        actions.say(game.pk, owner, "table-talk")
        actions.save_note(game.pk, owner, "private-plan")
    owner.calendar_key = "calendar-key-of-owner"
    owner.save()

    tokens = {role: issue_token(player, f"script-of-{role}") for role, player in players.items()}
    secrets = {
        "table-talk": {OWNER, OPPONENT},
        **dict.fromkeys(
            ["private-plan", "script-of-owner", owner.calendar_key, "club-guest@", "game-guest@"], (OWNER,)
        ),
        **{player.email: {role} for role, player in players.items()},
        **dict.fromkeys([*tokens.values(), *owner.api_tokens.values_list("digest", flat=True)], ()),
        **dict.fromkeys([*Mail.objects.values_list("token", flat=True), *(game.seed for game in games.values())], ()),
    }
    arguments = {
        "slug": club.slug,
        "tournament_id": sealed_round.pk,
        "league_id": leagues.started(owner, [owner, opponent], club=club, name="Home League").pk,
        "game_id": games["running"].pk,
        "membership_id": club.memberships.get(player=players[MEMBER]).pk,
        "request_id": club.join_requests.create(player=add_player("Applicant", "applicant@example.org")).pk,
        "import_id": roster_queue.queue(club, owner, [Person("", "listed@private.example", 1)], "form").pk,
        "token_id": owner.api_tokens.get().pk,
        "name": owner.username,
        "key": "guessed",
        "member": add_offline_member(club, owner, "Willi Alt").username,
        "code": sealed_round.tiebreaks[0],
        "round_number": 2,
        "seat": 0,
        "single_id": enter_game(club, owner, Slip("card", timezone.localdate(), [(owner, 9), (players[MEMBER], 8)])).pk,
        "year": this_year(),
    }
    arguments["merge_id"] = MergeRequest.objects.create(
        club=club, source=find_offline_member(club, "WilliAlt"), target=owner
    ).pk
    arguments["match_id"] = challenges.challenge(club, owner, "rival-club", Terms(1)).pk
    world = World(players, games, arguments, imported.pk, in_review.pk, secrets, tokens=tokens)
    evening = _started(club, owner, [owner, opponent], venue="table", rounds=1)
    tournaments.enter_totals(evening.pk, owner, 1, 1, {"Owner": 120, "Opponent": 110})
    world.puzzle = owner.puzzles.values("game_id", "number")[0]
    world.typed_table = {"tournament_id": evening.pk, "round_number": 1, "table_number": 1}
    for role, player in players.items():
        world.client.cookies.clear()
        world.client.force_login(player)
        world.sessions[role] = world.client.cookies[settings.SESSION_COOKIE_NAME].value
    return world


def _started(club, organiser, players, **plan):
    tournament = tournaments.open_tournament(club, organiser, tournaments.Plan("Open", **{"rounds": 3} | plan))
    for player in players:
        tournaments.enter(tournament.pk, player)
    tournaments.start(tournament.pk, organiser)
    return advanced(tournament)
