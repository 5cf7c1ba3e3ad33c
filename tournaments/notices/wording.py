"""A tournament's terms in sentences, for its page and its mails."""

from django.utils.translation import gettext as _

from games.notices import story
from games.notices.vocabulary import option_terms
from games.players.zones import how_long, when
from tournaments import schedule
from tournaments.models import Tournament


def time_sentence(time: schedule.SeatTime) -> str:
    sentence = _("Each player has {bank} for a game, about {per_move} a move, and a reserve of {reserve} for pauses.")
    return sentence.format(bank=how_long(time.bank), per_move=how_long(time.per_move), reserve=how_long(time.reserve))


def time_of(tournament: Tournament) -> schedule.SeatTime:
    """At a full table."""
    return schedule.seat_time(tournament.round_length, tournament.rules, tournament.table_size)


def first_move_sentence(time: schedule.SeatTime) -> str:
    sentence = _("Make your first move of each game within {hours} hours, or you forfeit it.")
    return sentence.format(hours=time.first_move_hours)


def _when_rounds_start(tournament: Tournament) -> str:
    if tournament.all_at_once:
        return _("All games start at once, and have one last day.")
    return (
        _("Rounds start on their dates.")
        if tournament.has_fixed_dates
        else _("A round starts when the last has ended.")
    )


def _extra_moves(time: schedule.SeatTime) -> str:
    sentence = _("If the game runs long, each further move has at least {time}.")
    return sentence.format(time=how_long(time.extra_move))


def own_pace_sentence() -> str:
    return _("You play at your own pace until the last day. An unfinished game keeps its score.")


def _own_pace(tournament: Tournament) -> list[str]:
    lines = [own_pace_sentence()]
    if tournament.entries_close_at is None:
        lines.append(_("You can enter until the last day."))
    else:
        if tournament.status == Tournament.Status.PLAYING:
            lines.append(_("Entries close on {date}.").format(date=when(tournament.entries_close_at)))
        lines.append(_("Once entries have closed, it ends as soon as all have finished."))
    if tournament.repeats_at:
        lines.append(_("The next one starts by itself on {date}.").format(date=when(tournament.repeats_at)))
    elif tournament.will_repeat:
        is_weekly = tournament.repeats == Tournament.Repeats.WEEKLY
        lines.append(_("A new one starts every week.") if is_weekly else _("A new one starts every month."))
    return lines


def _pace(tournament: Tournament) -> list[str]:
    if tournament.format.is_self_paced:
        return _own_pace(tournament)
    if not tournament.is_by_post:
        return [_("It is played in person, at real tables. An organiser pairs each round and types in the totals.")]
    time = time_of(tournament)
    return [
        time_sentence(time),
        *([_extra_moves(time)] if tournament.has_extra_moves else []),
        _when_rounds_start(tournament),
        first_move_sentence(time),
    ]


def terms(tournament: Tournament) -> list[str]:
    lines = [
        tournament.format.describe(story.rules_title(tournament.rules), tournament.table_size),
        *(f"{term}." for term in option_terms(tournament.rules, with_defaults=False)),
        *_pace(tournament),
    ]
    if tournament.is_restricted:
        lines.append(_("This tournament is for members whom its organisers have chosen."))
    if tournament.status == Tournament.Status.WAITING and tournament.starts_by_itself and tournament.pk:
        lines.append(_("It starts by itself on {date}.").format(date=when(tournament.planned_start)))
    if tournament.is_duplicate:
        lines.append(_(tournament.format.duplicate_term))
    if tournament.most_byes:
        lines.append(_("Byes that you may ask for, at half a point each: {count}.").format(count=tournament.most_byes))
    if tournament.status == Tournament.Status.WAITING and tournament.entries_close_at:
        lines.append(_("Entries close on {date}.").format(date=when(tournament.entries_close_at)))
    if tournament.last_entry_round > max(tournament.current_round, 1) and not tournament.is_over:
        lines.append(_("Late entries can begin up to round {round}.").format(round=tournament.last_entry_round))
    return lines
