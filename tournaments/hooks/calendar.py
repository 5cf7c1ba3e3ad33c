"""A player's rounds, for their calendar feed."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.notices.calendar import Appointment
from games.outbox.letters import link
from games.players.models import Player
from tournaments.models import Round, Tournament


def rounds_of(player: Player) -> Iterator[Appointment]:
    """Each round's start and last day. An entry as long as the round would cover weeks of the calendar."""
    entries = player.entries.filter(is_withdrawn=False).exclude(tournament__status=Tournament.Status.CANCELLED)
    rounds = Round.objects.filter(tournament__in=entries.values("tournament")).exclude(state=Round.State.ENDED)
    for round_ in rounds.exclude(tournament__status=Tournament.Status.FINISHED).select_related("tournament"):
        tournament = round_.tournament
        if not tournament.is_by_post:
            # Its rounds have one date between them, and no last day.
            if round_.number == 1 and round_.has_date:
                page = link("tournament", tournament.pk)
                yield Appointment(f"tournament-{tournament.pk}", tournament.title, round_.starts_by, page)
            continue
        if tournament.all_at_once and round_.number != max(tournament.current_round, 1):
            continue
        number = 1 if tournament.all_at_once else round_.number
        starts, ends = _titles(tournament, round_)
        for edge, title, at in ("start", starts, round_.started_at or round_.starts_by), ("end", ends, round_.ends_by):
            key = f"tournament-{tournament.pk}-round-{number}-{edge}"
            words = title.format(name=tournament.title, number=number)
            yield Appointment(key, words, at, link("tournament", tournament.pk))


def _titles(tournament: Tournament, round_: Round) -> tuple[str, str]:
    if tournament.all_at_once:
        return _("{name}: all games start"), _("{name}: last day")
    is_certain = round_.started_at or tournament.has_fixed_dates
    starts = _("{name}: round {number} starts") if is_certain else _("{name}: round {number} starts at the latest")
    return starts, _("{name}: round {number} ends at the latest")
