"""The mails for each round, and for the end."""

from django.utils.translation import gettext as _

from games.outbox.letters import Block, Letter, heading, labelled, paragraph, small_print, to_type
from games.outbox.models import Mail
from games.outbox.notices import Role, notice
from games.players.zones import when
from tournaments import schedule
from tournaments.entrants import Outcome
from tournaments.models import Entry, Sitting, Tournament
from tournaments.notices import parts, wording
from tournaments.scores import ledger


@notice("round", topic="round {tournament}")
def round_begins(mail: Mail) -> Letter:
    tournament = parts.tournament_of(mail)
    sittings = Sitting.objects.filter(round__tournament=tournament, round__number=mail.facts["round"])
    own = sittings.select_related("round", "entry").get(entry__player=mail.player)
    topic = _("Round {round} of {rounds}").format(round=own.round.number, rounds=tournament.rounds.count())
    others = list(sittings.filter(table=own.table_id).exclude(pk=own.pk).order_by("seat")) if own.table_id else []
    blocks = [
        heading(f"{tournament.title}: {topic}"),
        *(_at_the_table(tournament, own, others) if others else [paragraph(_why_no_game(own))]),
        labelled(_("Last day"), when(own.round.ends_by)),
        _own_standing(tournament, own.entry),
        parts.calendar(tournament) if own.round.number == 1 else parts.top_of_the_table(tournament, mail.player),
        small_print(_("You can reply “standings”, “withdraw”, or “bye” and the number of a round to come.")),
    ]
    return parts.letter("round", tournament, topic, blocks)


@notice("final_table", topic="round {tournament}")
def final_table(mail: Mail) -> Letter:
    tournament = parts.tournament_of(mail)
    winners = ", ".join(entry.player.introduction for entry in tournament.entries.filter(rank=1)[: parts.TOP])
    blocks = [
        heading(_("{name} is over").format(name=tournament.title)),
        labelled(_("First place"), winners) if winners else paragraph(_("No game was played, so there is no winner.")),
        _own_standing(tournament, tournament.entries.get(player=mail.player)),
        parts.top_of_the_table(tournament, mail.player),
        paragraph(_("The tournament's page now shows who found each top move, and what the others played."))
        if ledger.top_total(tournament)
        else None,
    ]
    return parts.letter("finished", tournament, _("the final table"), blocks)


@notice("standings", role=Role.ANSWER)
def standings(mail: Mail) -> Letter:
    tournament = parts.tournament_of(mail)
    too_early = _("No result counts yet.") if tournament.all_at_once else _("No round has ended yet.")
    if tournament.format.is_self_paced:
        too_early = _(tournament.format.duplicate_term)
    table = parts.top_of_the_table(tournament, mail.player) or paragraph(too_early)
    return parts.letter(
        "answer", tournament, _("Standings"), [heading(tournament.title), table, parts.calendar(tournament)]
    )


def _at_the_table(tournament: Tournament, own: Sitting, others: list[Sitting]) -> list[Block | None]:
    names = ", ".join(other.entry.player.introduction for other in others)
    time = schedule.seat_time(tournament.round_length, tournament.rules, len(others) + 1)
    limit = _("Make your first move within {hours} hours of that mail.").format(hours=time.first_move_hours)
    first = _("You start: your turn's mail follows.") if own.seat == 0 else _("You get a mail when it is your turn.")
    return [
        labelled(_("You play"), names),
        paragraph(first, limit, wording.time_sentence(time)),
        to_type(_("To be sure of the point if nobody else shows up, reply with"), _("ready")) if own.seat else None,
    ]


def _why_no_game(own: Sitting) -> str:
    if own.is_away and own.outcome == Outcome.ABSENT:
        return _("You are on vacation, so you sit this round out. It brings no point, and you stay in the tournament.")
    if own.is_away:
        return _("Because of your vacation you have a bye in this round, and get half a point.")
    if own.outcome == Outcome.HALF_BYE:
        return _("You sit this round out, as you asked, and get half a point.")
    if own.outcome == Outcome.ABSENT:
        return _("The field is uneven, and it is your turn to sit out.")
    return _("There is no opponent for you in this round, so you get a point without playing.")


def _own_standing(tournament: Tournament, entry: Entry) -> Block | None:
    if entry.rank is None:
        return None
    facts = {"rank": entry.rank, "count": tournament.entries.count(), "points": parts.points_of(entry)}
    return labelled(_("Your standing"), _("place {rank} of {count} (points: {points})").format(**facts))
