"""Short ways to get a match to where a test needs it."""

from dataclasses import dataclass

from django.test import Client

from games import actions as game_actions
from games.players.accounts import add_player
from games.players.tokens import issue_token
from tests.mailing import answer, collect
from tests.tournaments.running import advanced, running_games
from tournaments.clubs.actions import found_club
from tournaments.matches import challenges, line_ups, proposals
from tournaments.matches.models import Match
from tournaments.matches.scorecard import scorecard
from tournaments.matches.terms import Terms
from tournaments.models import Club


@dataclass
class Side:
    club: Club
    organiser: object
    members: list

    def names(self, count):
        return [player.username for player in self.members[:count]]

    def line_up(self, match, names=None):
        line_ups.name_line_up(match.pk, self.organiser, self.club.slug, names or self.names(match.boards))
        return again(match)


def side(name):
    """Its organiser has the club's name, and its members that name's initial and a number."""
    organiser = add_player(name, f"{name.lower()}@example.org")
    club = found_club(organiser, f"{name} Club")
    members = [add_player(f"{name[0]}{number}", f"{name[0].lower()}{number}@example.org") for number in range(1, 5)]
    for member in members:
        club.memberships.create(player=member, role="member")
    return Side(club, organiser, members)


def again(match):
    return Match.objects.get(pk=match.pk)


def challenged(home, away, boards=2, **terms):
    return challenges.challenge(home.club, home.organiser, away.club.slug, Terms(boards, **terms))


def started(home, away, boards=2, **terms):
    return away.line_up(home.line_up(challenged(home, away, boards, **terms)))


def resign(match, *players):
    for player in players:
        game_actions.resign(scorecard(again(match)).board_of(player).game_id, player)
    advanced(match.tournament)


def score(match):
    return tuple(scorecard(again(match)).score)


def api(player, method, path, body=None):
    headers = {"Authorization": f"Bearer {issue_token(player, 'test')}"}
    options = {} if method == "get" else {"content_type": "application/json"}
    response = getattr(Client(), method)(f"/api/v1{path}", body, headers=headers, **options)
    player.api_tokens.all().delete()
    return response


def browser_of(player):
    client = Client()
    if player:
        client.force_login(player)
    return client


def played_by_mail(club, organiser, rival, typed, mails):
    """Sends each kind of mail that a match has."""
    home, away = Side(club, organiser, [organiser]), Side(found_club(rival, typed), rival, [rival])
    challenges.call_off(challenged(home, away, 1).pk, rival, away.club.slug)
    mails += collect()
    match = challenged(home, away, 1)
    mails += collect()
    mails += answer(mails[-1], f"lineup: {rival.username}")
    match = home.line_up(match)
    mails += collect()
    proposals.propose(match.pk, organiser, club.slug, "pause", typed, 1)
    mails += collect()
    mails += answer(mails[-1], "decline")
    mails += answer(next(mail for mail in reversed(mails) if mail.header("kind") == "round"), "standings")
    game_actions.resign(running_games(match.tournament)[0].pk, rival)
    advanced(match.tournament)
    mails += collect()
    return match
