"""What a choice of terms means for the time that a tournament takes, for the organiser who is choosing."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.clocks.clock import Interval
from games.players.zones import how_long
from tournaments import schedule
from tournaments.models import Tournament
from tournaments.notices.parts import last_day


def length(tournament: Tournament, dates: list[Interval]) -> str:
    if tournament.format.is_self_paced:
        return ""
    a_round = schedule.likely_round(tournament.round_length, tournament.rules, tournament.table_size)
    in_turn = dates[:1] if tournament.all_at_once else dates
    days = round(schedule.likely_length(in_turn, a_round, tournament.has_fixed_dates) / schedule.DAY)
    sentence = ngettext(
        "Likely length: about {days} day. Latest end: {date}.",
        "Likely length: about {days} days. Latest end: {date}.",
        days,
    )
    return sentence.format(days=days, date=last_day(dates[-1].end))


def haste_warning(tournament: Tournament) -> str:
    """Empty if a move has a day or more."""
    rules, seats = tournament.rules, tournament.table_size
    per_move = schedule.seat_time(tournament.round_length, rules, seats).per_move
    if per_move >= schedule.DAY or tournament.format.is_self_paced:
        return ""
    sentence = _(
        "This allows only {time} a move, so someone who reads mail once a day can lose on time. "
        "Give {days} days to prevent that."
    )
    return sentence.format(time=how_long(per_move), days=schedule.usual_days(rules, seats))
