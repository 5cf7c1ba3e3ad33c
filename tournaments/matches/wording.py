"""A match in sentences, for its page and its mails."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.clocks.clock import Interval
from games.notices import story
from games.notices.vocabulary import option_terms
from games.players.absences import absences
from games.players.models import Player
from games.players.zones import day, when
from tournaments import schedule
from tournaments.entrants import Outcome, Remark, Result
from tournaments.formats.boards import Boards
from tournaments.matches.models import Match, Proposal
from tournaments.matches.scorecard import Board
from tournaments.matches.scoring import Contest, Score
from tournaments.models import MEMBERS, Club
from tournaments.notices.wording import time_sentence
from tournaments.standings import write_points

_REFUSALS: dict[str, str] = {
    Match.Refusal.DECLINED: gettext_noop("{away} has declined the challenge."),
    Match.Refusal.WITHDRAWN: gettext_noop("{home} has withdrawn the challenge."),
    Match.Refusal.LAPSED: gettext_noop("The challenge has lapsed, because a line-up was missing after 14 days."),
}
_PROPOSALS: dict[str, str] = {
    Proposal.Act.HOME_WINS: gettext_noop("Board {number} counts as won by {home}."),
    Proposal.Act.DRAW: gettext_noop("Board {number} counts as a draw."),
    Proposal.Act.AWAY_WINS: gettext_noop("Board {number} counts as won by {away}."),
    Proposal.Act.VOID: gettext_noop("Board {number} counts as not played."),
    Proposal.Act.PAUSE: gettext_noop("All clocks stop. Days of the pause: {number}."),
    Proposal.Act.RESUME: gettext_noop("The pause ends now."),
    Proposal.Act.CANCEL: gettext_noop("The match is cancelled, and games that still run become void."),
}
_REMARKS = {
    Remark.RESIGNED: gettext_noop("{name} resigned."),
    Remark.ON_TIME: gettext_noop("{name} ran out of time."),
    Remark.DISQUALIFIED: gettext_noop("{name} was disqualified."),
    Remark.OPPONENT_ABSENT: gettext_noop("Nobody had moved or replied “ready”, so the game is void."),
    Remark.RULED: gettext_noop("This result was set by a ruling."),
}


def terms(match: Match) -> list[str]:
    boards = ngettext("{game}, at {count} board.", "{game}, at {count} boards.", match.boards)
    return [
        boards.format(game=story.rules_title(match.rules), count=match.boards),
        *(f"{term}." for term in option_terms(match.rules, with_defaults=False)),
        _("{home} starts at the odd boards, and {away} at the even ones.").format(**_names(match)),
        *(_duplicate() if match.is_duplicate else [_("A win scores 1 for the club, and a draw ½.")]),
        *pace(match),
    ]


def pace(match: Match) -> list[str]:
    if match.is_by_post:
        time = schedule.seat_time(timedelta(days=match.days), match.rules, 2)
        first_move = _("Make your first move of each game within {hours} hours, or you forfeit it.")
        return [time_sentence(time), first_move.format(hours=time.first_move_hours)]
    date = [_("The clubs meet on {date}.").format(date=when(match.meets_at))] if match.meets_at else []
    return [_("It is played in person, at real tables. An organiser of either club types in the totals."), *date]


def trust() -> str:
    return _(
        "This rests on trust, because a team-mate holds your opponent's cards. "
        "Do not talk about the games, or show them, until the match is over."
    )


def candidates(match: Match, club: Club) -> dict[Player, str]:
    """Its members, for its organisers, with the vacations that the games could meet. Those who are here come first."""
    members, now = club.players(*MEMBERS).order_by("handle_key"), timezone.now()
    span = Interval(now, (match.lapses_at or now) + timedelta(days=match.days))
    away = absences(members, span) if match.is_by_post else {}
    labels = {member: member.introduction for member in sorted(members, key=lambda member: member.pk in away)}
    for member in (member for member in labels if member.pk in away):
        start, end = map(day, away[member.pk][0])
        labels[member] = _("{name}, away from {start} until {end}").format(name=labels[member], start=start, end=end)
    return labels


def refusal(match: Match) -> str:
    return _(_REFUSALS[match.refusal]).format(**_names(match))


def proposal(match: Match, act: str, number: int | None) -> str:
    return _(_PROPOSALS[act]).format(number=number, **_names(match))


def score(points: Score | None) -> str:
    return " : ".join(map(write_points, points)) if points else ""


def with_total(player: Player, result: Result | None) -> str:
    name = player.get_full_name()
    return name if result is None or result.total is None else f"{name} ({result.total})"


def verdict(match: Match, points: Score) -> str:
    if not any(points):
        return _("Neither club has scored, so the match has no winner.")
    if points.home == points.away:
        return _("The match is drawn.")
    return _("{club} has won the match.").format(club=(match.home if points.home > points.away else match.away).name)


def title(contest: Contest) -> str:
    if len(contest.boards) == 1:
        return _("Board {number}").format(number=contest.boards[0] + 1)
    return _("Boards {one} and {other}").format(one=contest.boards[0] + 1, other=contest.boards[1] + 1)


def remarks(match: Match, contest: Contest, boards: list[Board]) -> list[str]:
    """How its score came about, where the totals do not say it."""
    said = []
    for player, result in (side for board in boards for side in board.sides):
        if result and result.remark in _REMARKS:
            said.append(_(_REMARKS[result.remark]).format(name=player.get_full_name()))
        elif result and result.outcome is Outcome.FORFEIT_LOSS:
            said.append(_("{name} did not play.").format(name=player.get_full_name()))
    if contest.margin:
        ahead = match.home if contest.margin > 0 else match.away
        said.append(_("Added up, {club} is ahead by {margin}.").format(club=ahead.name, margin=abs(contest.margin)))
    return list(dict.fromkeys(said))


def _duplicate() -> list[str]:
    return [
        _(Boards.duplicate_term),
        _("Such a pair scores 1, ½ or 0 once, by its added margins. A club whose player leaves loses it."),
        _("A pair's score is shown when both of its games are over, and the games when the match is."),
    ]


def _names(match: Match) -> dict[str, str]:
    return {"home": match.home.name, "away": match.away.name}
