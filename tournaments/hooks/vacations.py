"""What a vacation means for a player's tournaments, and what coming back early undoes."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clocks.clock import Interval
from games.hooks import CoveredRound, EventsWithRounds
from games.lib.locks import Rows
from games.players.models import Player
from games.players.zones import day
from tournaments.absences import Clash, byes_left, clashes, entries_ahead, rounds_away
from tournaments.actions.absences import take_back
from tournaments.actions.locking import lock
from tournaments.entrants import Outcome
from tournaments.models import Round, Tournament


def covered(player: Player, absence: Interval, now: datetime) -> Iterator[CoveredRound]:
    earlier: Counter[int] = Counter()
    for clash in clashes(player, absence, now):
        entry, round_ = clash.entry, clash.round
        if entry.sittings.filter(round=round_, outcome=Outcome.HALF_BYE).exists():
            words = _("{name}: you have a bye in round {round}, for half a point.")
            yield CoveredRound(words.format(name=entry.tournament.title, round=round_.number), round_.number, True)
            continue
        left = byes_left(entry, round_)
        words = f"{_when(clash)} {_what_then(entry.tournament, left, earlier[entry.pk])}"
        earlier[entry.pk] += 1
        can_ask = left > 0 and round_.state == Round.State.PLANNED
        path = reverse("ask_for_bye", args=[entry.tournament_id, round_.number]) if can_ask else ""
        yield CoveredRound(words, round_.number, bye_path=path)


def come_back(player: Player, now: datetime) -> Iterator[str]:
    for entry in entries_ahead(player):
        tournament = lock(entry.tournament_id)
        if entry.sittings.filter(is_away=True, round__state=Round.State.PLAYING).exists():
            sentence = _("{name} has gone ahead without you. That cannot be undone for games that have begun.")
            yield sentence.format(name=tournament.title)
        rounds = take_back(tournament, entry, now)
        for number in rounds[:1] if tournament.all_at_once else rounds:
            yield _("{name}: you play in round {round} after all.").format(name=tournament.title, round=number)


def offering_a_bye(player: Player, round_number: int) -> list[Tournament]:
    return [
        entry.tournament
        for entry in entries_ahead(player)
        for round_ in rounds_away(entry, timezone.now())
        if round_.number == round_number and round_.state == Round.State.PLANNED and byes_left(entry, round_) > 0
    ]


def own_tournaments(player: Player) -> list[Rows]:
    return [Tournament.objects.filter(entries__player=player, ended_at=None)]


def _when(clash: Clash) -> str:
    tournament = clash.entry.tournament
    if not clash.is_certain:
        sentence = _("{name}: round {round} starts when the one before ends, by {date}. You may be away for it.")
    else:
        sentence = _("{name}: round {round} starts by {date}, and you will be away for it.")
    return sentence.format(name=tournament.title, round=clash.round.number, date=day(clash.round.starts_by))


def _what_then(tournament: Tournament, byes: int, earlier_rounds: int) -> str:
    if tournament.all_at_once:
        return _("All its games start together, so you then play none of them.")
    if byes > earlier_rounds:
        return _("You then get a bye, for half a point.")
    if byes > 0:
        return _("You then sit it out, and get half a point only if you still have a bye left.")
    return _("You then sit it out, and get no point.")


TOURNAMENTS = EventsWithRounds(covered, come_back, own_tournaments)
