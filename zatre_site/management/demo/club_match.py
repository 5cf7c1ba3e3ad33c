"""A second club, a duplicate match against it that is half played, and its challenge to a return match."""

from django.utils import timezone

from games.models import Game
from tournaments.actions import advance
from tournaments.clubs.actions import join, set_up_club
from tournaments.matches.challenges import challenge
from tournaments.matches.line_ups import name_line_up
from tournaments.matches.terms import Terms
from zatre_site.management.demo.cast import Cast, extra
from zatre_site.management.demo.playing import SHORT_GAMES, long_ago, play

GUESTS = {"Ragna": "Ragna Prøve", "Sven": "Sven Forsøk", "Tove": "Tove Mønster", "Ulf": "Ulf Utkast"}


def create(cast: Cast) -> None:
    ada, terms = cast.players[0], Terms(4, options=SHORT_GAMES, is_duplicate=True)
    with long_ago():
        guests = [extra(ada, handle, name) for handle, name in GUESTS.items()]
        rivals = set_up_club(guests[0], "Fjord Zatre Club")
        match = challenge(cast.club, ada, rivals.slug, terms)
        for club, organiser, players in ((cast.club, ada, cast.players[1:5]), (rivals, guests[0], guests)):
            names = [join(club, player, quietly=True).username for player in players]
            match = name_line_up(match.pk, organiser, club.slug, names)
        assert match.tournament is not None
        games = Game.objects.filter(tournament_table__round__tournament=match.tournament).order_by("pk")
        for game, moves in zip(games, (1000, 1000, 2, 3), strict=True):
            play(game, cast.chance, moves)
        advance(match.tournament.pk, timezone.now())
    returned = challenge(rivals, guests[0], cast.club.slug, Terms(2, options=SHORT_GAMES))
    name_line_up(returned.pk, guests[0], rivals.slug, [guest.username for guest in guests[:2]])
