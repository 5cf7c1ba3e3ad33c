"""The mails that tell of a tournament's opening, and of what its log records."""

from collections.abc import Iterable

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.outbox.letters import Letter, bullets, button, heading, link, paragraph, quotation, to_type
from games.outbox.models import Mail
from games.outbox.notices import notice, queue
from games.players.models import Player
from games.players.zones import when
from tournaments.admission import is_open_to
from tournaments.models import LogEntry, Round, Tournament
from tournaments.notices import log, parts, wording
from tournaments.scores import ledger

_MOVES_THE_CALENDAR = ("paused", "resumed", "postponed", "outage", "clock_corrected")
_SHOWS_THE_TERMS = ("entered", "terms_changed", "start_put_off")
# These are mailed only to the player whom they name.
_TO_THAT_PLAYER = {
    "entered": gettext_noop("An organiser has entered you for this tournament."),
    "removed": gettext_noop("An organiser has withdrawn you from the tournament."),
    "disqualified": gettext_noop("An organiser has disqualified you from the tournament."),
    "reinstated": gettext_noop("You are no longer disqualified from the tournament."),
    "bye_dropped": gettext_noop("The tournament has changed, so your bye in round {round} no longer stands."),
    "away_for_all": gettext_noop(
        "You are on vacation for longer than your clocks would last, so you play none of these games."
    ),
    "missed_two": gettext_noop("You missed two games in a row, and were withdrawn."),
}


@notice("tournament_opened")
def opened(mail: Mail) -> Letter | None:
    tournament = parts.tournament_of(mail)
    if not is_open_to(tournament, mail.player, timezone.now()):
        return None
    title = _("{club} invites you to {name}").format(club=tournament.club.name, name=tournament.title)
    blocks = [
        heading(title),
        to_type(_("To take part, reply with"), _("enter")),
        bullets(_("How it is played"), wording.terms(tournament)),
        parts.calendar(tournament),
        to_type(_("To sit out round 1, for example"), _("bye 1")) if tournament.most_byes else None,
        to_type(_("If you change your mind"), _("withdraw")),
    ]
    return parts.letter("invitation", tournament, _("entries are open"), blocks)


@notice("pairings_to_review", topic="review {tournament}")
def review(mail: Mail) -> Letter | None:
    tournament = parts.tournament_of(mail)
    number = mail.facts["round"]
    if tournament.due_at is None or not tournament.rounds.filter(number=number, state=Round.State.REVIEW).exists():
        return None
    topic = _("Round {round} is paired").format(round=number)
    words = _("You can swap players, or approve. If you do nothing, the round starts on {date}.")
    look = button(_("See the pairings"), link("organise", tournament.pk))
    return parts.letter(
        "tournament", tournament, topic, [heading(topic), paragraph(words.format(date=when(tournament.due_at))), look]
    )


@notice("tournament_news")
def news(mail: Mail) -> Letter:
    tournament = parts.tournament_of(mail)
    entry = tournament.log.get(pk=mail.facts["entry"])
    author = entry.organiser.introduction if entry.organiser else ""
    is_final = entry.act in ("corrected", "retyped") and tournament.status == Tournament.Status.FINISHED
    own_entry = tournament.entries.filter(player=mail.player, is_withdrawn=False)
    has_terms = entry.act in _SHOWS_THE_TERMS and own_entry.exists()
    has_voided = entry.act == "cancelled" and tournament.is_by_post and tournament.current_round
    blocks = [
        heading(tournament.title),
        None if entry.act == "announced" else paragraph(_told(entry)),
        paragraph(_("Games that were still running are void.")) if has_voided else None,
        quotation(author, entry.reason) if entry.reason else None,
        to_type(_("To come back, reply with"), _("enter")) if entry.act in ("missed_two", "reinstated") else None,
        to_type(_("If you do not want to play, reply with"), _("withdraw")) if has_terms else None,
        bullets(_("How it is played"), wording.terms(tournament)) if has_terms else None,
        parts.calendar(tournament) if has_terms or entry.act in _MOVES_THE_CALENDAR else None,
        parts.top_of_the_table(tournament, mail.player) if is_final else None,
    ]
    topic = _("a message from {name}").format(name=author) if entry.act == "announced" else _("news")
    return parts.letter("tournament", tournament, topic, blocks)


def _told(entry: LogEntry) -> str:
    if entry.act in _TO_THAT_PLAYER:
        return _(_TO_THAT_PLAYER[entry.act]).format(**entry.facts)
    return log.sentence(entry, ledger.rounds_on_show(entry.tournament))


def tell(entry: LogEntry, players: Iterable[Player]) -> None:
    mails = [news.row(player, tournament=entry.tournament_id, entry=entry.pk) for player in players]
    # An organiser's own words are never replaced.
    if entry.act in _MOVES_THE_CALENDAR and not entry.reason:
        for mail in mails:
            mail.topic = f"calendar {entry.tournament_id}"
    queue(mails)


def tell_entrants(entry: LogEntry, also: Iterable[Player] = ()) -> None:
    """In a match, each club's organisers learn what the other's have done."""
    tournament = entry.tournament
    organisers = tournament.organisers() if tournament.guest_club_id else ()
    tell(entry, dict.fromkeys([*parts.entrants_of(tournament), *organisers, *also]))
