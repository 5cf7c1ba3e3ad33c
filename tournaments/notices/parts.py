"""The pieces that mails about a tournament are made of."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from fractions import Fraction

from django.db.models import Q
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from games.outbox.letters import Block, Letter, button, labelled, link, paragraph, table
from games.outbox.models import Mail
from games.outbox.notices import NOTICES, Notice, queue
from games.players.models import Player
from games.players.zones import day
from tournaments.models import MEMBERS, Entry, Round, Tournament
from tournaments.scores import ledger
from tournaments.standings import write_points

TOP = 20


def send(notice: Notice, tournament: Tournament, players: Iterable[Player], **facts: object) -> None:
    notice = as_sent_by(tournament, notice)
    queue([notice.row(player, None, None, tournament=tournament.pk, **facts) for player in players])


def as_sent_by(tournament: Tournament, notice: Notice) -> Notice:
    return NOTICES[tournament.format.own_notices.get(notice.name, notice.name)]


def followers_of(tournament: Tournament) -> set[Player]:
    """Those who hear how it ends: all who have entered, and in a match both clubs."""
    members = tournament.people(*MEMBERS).exclude(kind=Player.Kind.OFFLINE) if tournament.guest_club_id else ()
    return {*Player.objects.filter(entries__tournament=tournament), *members}


def entrants_of(tournament: Tournament) -> Iterable[Player]:
    return Player.objects.filter(entries__tournament=tournament, entries__is_withdrawn=False)


def tournament_of(mail: Mail) -> Tournament:
    return Tournament.objects.select_related("club").get(pk=mail.facts["tournament"])


def letter(kind: str, tournament: Tournament, topic: str, blocks: Sequence[Block | None]) -> Letter:
    page = button(_("Open the tournament"), link("tournament", tournament.pk))
    return Letter(kind, f"Zatre, {tournament.title}: {topic}", [*blocks, page])


def calendar(tournament: Tournament) -> Block | None:
    if not tournament.is_by_post:
        first = tournament.rounds.first()
        if first and first.has_date:
            return labelled(_("Date"), day(first.starts_by))
        return paragraph(_("The date is not set yet."))
    rounds = tournament.rounds.exclude(state=Round.State.ENDED)
    if tournament.all_at_once:
        return _one_last_day(rounds.last())
    rows = [(round_.number, day(round_.started_at or round_.starts_by), last_day(round_.ends_by)) for round_ in rounds]
    start = _("Starts") if tournament.has_fixed_dates else _("Starts by")
    return table(_("Calendar"), [_("Round"), start, _("Last day")], rows) if rows else None


def _one_last_day(round_: Round | None) -> Block | None:
    rows = [(day(round_.started_at or round_.starts_by), last_day(round_.ends_by))] if round_ else []
    return table(_("Calendar"), [_("All games start"), _("Last day")], rows) if rows else None


def last_day(moment: datetime) -> str:
    """With the time, unless the reader has the whole of that day."""
    time = f"{timezone.localtime(moment):%H:%M}"
    return day(moment) if time == "23:59" else f"{day(moment)}, {time}"


def points_of(entry: Entry) -> str:
    return write_points(Fraction(entry.points).limit_denominator(1000))


def share_of(points: float | Fraction, top: int) -> str:
    return _("{percent}%").format(percent=formats.number_format(round(100 * float(points) / top, 1), 1))


def top_of_the_table(tournament: Tournament, reader: Player | None) -> Block | None:
    """With the reader's own line, wherever it is. A match ranks no players."""
    if tournament.guest_club_id:
        return None
    ranked = tournament.entries.exclude(rank=None).order_by("rank", "number").select_related("player")
    shown = ranked.filter(Q(pk__in=list(ranked.values_list("pk", flat=True)[:TOP])) | Q(player=reader))
    rows: list[tuple[object, ...]] = [(entry.rank, entry.player.introduction, points_of(entry)) for entry in shown]
    headings = [_("Place"), _("Player"), _("Points")]
    if top := ledger.top_total(tournament):
        headings.append(_("Of the top moves"))
        rows = [(*row, share_of(entry.points, top)) for row, entry in zip(rows, shown, strict=True)]
    if tournament.all_at_once and (still_open := ledger.open_games(tournament)):
        headings.append(_("Games open"))
        rows = [(*row, still_open[entry.number]) for row, entry in zip(rows, shown, strict=True)]
    return table(_("Standings"), headings, rows) if rows else None
