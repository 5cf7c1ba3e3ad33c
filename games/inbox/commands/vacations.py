"""Taking and ending a vacation by reply."""

from datetime import datetime, time

from django.utils import timezone
from django.utils.translation import gettext as _

from games import actions, notices
from games.actions.vacations import Return, rows_for_return, vacations_ahead
from games.clocks.clock import Interval
from games.inbox.asking import days_asked_for
from games.inbox.parsing.holidays import is_dated
from games.inbox.replies import Reply, command
from games.lib.errors import Conflict
from games.lib.locks import Rows
from games.notices.outlook import outlook
from games.notices.vacations import HOLD
from games.outbox.models import Mail
from games.outbox.notices import Notice
from games.players.models import Vacation
from games.players.zones import when

USUAL_VACATION_DAYS = 7
_HELD = notices.vacation_held.name


def _rows(reply: Reply) -> list[Rows]:
    return rows_for_return(reply.player)


@command("vacation", locks=_rows)
def vacation(reply: Reply) -> None:
    if reply.argument == "off":
        held = _on_hold(reply)
        _tell_of_return(reply, actions.end_vacation(reply.player, held.pk if held else None, is_on_hold=bool(held)))
    elif not is_dated(reply.argument):
        usual = min(USUAL_VACATION_DAYS, actions.vacation_days_left(reply.player, reply.received_at))
        _take(reply, int(reply.argument or usual or USUAL_VACATION_DAYS), reply.received_at)
    elif (days := days_asked_for(reply, reply.argument)).is_certain:
        midnight = datetime.combine(days.first, time(), timezone.get_current_timezone())
        _take(reply, (days.last - days.first).days + 1, max(midnight, reply.received_at))
    elif reply.may_be_answered():
        reply.follow_up(notices.command_question, command="vacation", argument=days.argument, is_repeated=False)


@command("yes", _HELD)
@command("confirm", _HELD)
def book(reply: Reply) -> None:
    _answer(reply, notices.vacation_booked, _asked_about(reply), is_settled=True)


@command("no", _HELD, locks=_rows)
def drop(reply: Reply) -> None:
    _tell_of_return(reply, actions.end_vacation(reply.player, _asked_about(reply).pk, is_on_hold=bool(_on_hold(reply))))


def ask_again(reply: Reply, news: str) -> bool:
    """Confirms what a reply to the warning did by a new warning, so that “yes” and “no” still work.

    False if no vacation waits for that answer.
    """
    held = _on_hold(reply)
    booked = Mail.objects.filter(player=reply.player, notice=notices.vacation_booked.name)
    if held is None or booked.filter(facts__vacation=held.pk).exists():
        return False
    _answer(reply, notices.vacation_held, held, news=news)
    return True


def _take(reply: Reply, days: int, start: datetime) -> None:
    player, held = reply.player, _on_hold(reply)
    # Other days in answer to the warning take the place of those that it was about.
    is_instead = held and start < held.end and (held.start - start).days < days
    if held and is_instead and actions.end_vacation(player, held.pk, is_on_hold=True).had_begun:
        start = max(start, timezone.now())
    taken = actions.take_vacation(player, days, start)
    has_stakes = outlook(player, Interval(taken.start, taken.end), timezone.now()).has_stakes
    _answer(reply, notices.vacation_held if has_stakes else notices.vacation_booked, taken)


def _answer(reply: Reply, notice: Notice, taken: Vacation, news: str = "", **facts: object) -> None:
    if reply.may_be_answered():
        reply.follow_up(notice, vacation=taken.pk, days_left=_days_left(reply, taken.start), news=news, **facts)


def _tell_of_return(reply: Reply, ended: Return) -> None:
    words = ended.sentences()
    for planned in vacations_ahead(reply.player, timezone.now()):
        sentence = _("Your vacation from {start} until {end} is still planned.")
        words.append(sentence.format(start=when(planned.start), end=when(planned.end)))
    title = _("Welcome back") if ended.had_begun else _("Vacation cancelled")
    reply.confirm(title, " ".join([*words, _days_left(reply, reply.received_at)]))


def _days_left(reply: Reply, at: datetime) -> str:
    year, left = timezone.localtime(at).year, actions.vacation_days_left(reply.player, at)
    if year == timezone.localtime(reply.received_at).year:
        return _("Vacation days left this year: {left}.").format(left=left)
    return _("Vacation days left in {year}: {left}.").format(year=year, left=left)


def _asked_about(reply: Reply) -> Vacation:
    found = vacations_ahead(reply.player, timezone.now()).filter(pk=reply.answers.facts["vacation"]).first()
    if found is None:
        raise Conflict("not_away", _("That vacation is over or was dropped. For a new one, reply “vacation 10”."))
    return found


def _on_hold(reply: Reply) -> Vacation | None:
    mail = reply.answers
    if mail.notice != _HELD or not reply.is_within(HOLD):
        return None
    return vacations_ahead(reply.player, timezone.now()).filter(pk=mail.facts["vacation"]).first()
