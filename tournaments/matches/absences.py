"""Who of a line-up is away for longer than their clock would last. Only their own club's organisers are told."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.clocks.clock import Interval
from games.players.absences import absences
from games.players.models import Player
from games.players.zones import day
from tournaments.absences import may_miss
from tournaments.matches.models import Match
from tournaments.matches.scorecard import scorecard
from tournaments.matches.terms import new_tournament
from tournaments.models import Club


def warnings_for(reader: Player | None, match: Match) -> list[str]:
    clubs = [club for club in match.clubs if match.is_by_post and club.is_run_by(reader)]
    players = [player for club in clubs for player in _yet_to_finish(match, club)]
    if not players:
        return []
    now = timezone.now()
    tournament = match.tournament or new_tournament(match, now)
    starts = Interval(now, max(match.lapses_at or now, now))
    away = absences(players, Interval(now, starts.end + tournament.round_length))
    sentence = _("{name} is away from {start} until {end}, and may lose on time.")
    return [
        sentence.format(name=player.introduction, start=day(absence.start), end=day(absence.end))
        for player in players
        for absence in away.get(player.pk, [])
        if may_miss(tournament, absence, starts)
    ]


def _yet_to_finish(match: Match, club: Club) -> list[Player]:
    if match.is_waiting:
        return match.line_up(club)
    return [board.home if club == match.home else board.away for board in scorecard(match).boards if not board.results]
