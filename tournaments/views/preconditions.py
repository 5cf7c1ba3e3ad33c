"""The stored state that an organiser's actions depend on. No query here returns more rows for a larger field."""

from datetime import datetime

from django.db.models import Count, Max, Min, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Seat
from games.players.handles import handle_key
from games.players.zones import when
from games.views.versions import Precondition, Preconditions
from tournaments.actions.reviewing import round_in_review
from tournaments.clubs.noted_games import Result
from tournaments.leagues import roll
from tournaments.leagues.models import League, Member
from tournaments.models import Entry, LogEntry, Table, Tournament
from tournaments.notices import log


def get_tournament_preconditions(tournament: Tournament, act_key: str) -> Preconditions:
    preconditions = get_progress_preconditions(tournament) | _get_pause_preconditions(tournament.paused_until)
    if act_key == "start":
        round_count = tournament.rounds.count()
        preconditions["rounds"] = Precondition(
            round_count, _("{label}: now {stored}.").format(label=_("Rounds"), stored=round_count)
        )
        preconditions |= _get_entry_preconditions(tournament.entries.all())
    elif act_key in ("approve", "swap"):
        preconditions |= _get_review_preconditions(tournament)
    elif act_key == "postpone":
        last_moment = tournament.last_moment
        sentence = _("{label}: now {stored}.").format(label=_("Last day"), stored=when(last_moment))
        preconditions["last day"] = Precondition(last_moment.timestamp(), sentence)
    return preconditions


def get_league_preconditions(league: League, act_key: str, player_name: str = "") -> Preconditions:
    """`player_name` is the player whom the submitted form names."""
    preconditions = _get_pause_preconditions(league.paused_until)
    preconditions["season"] = Precondition(
        league.season, _("Season {season} has started.").format(season=league.season)
    )
    if act_key == "start":
        preconditions |= _get_entry_preconditions(roll.staying(league))
    elif act_key == "move":
        for member in league.members.select_related("player"):
            sentence = _("{name} has been moved to division {level}.")
            if member.moved_to is None:
                sentence = _("The move of {name} has been taken back.")
            preconditions[f"move {member.pk}"] = Precondition(
                member.moved_to,
                sentence.format(name=member.player.introduction, level=member.moved_to),
                is_relevant=member.player.handle_key == handle_key(player_name),
            )
    return preconditions


def get_progress_preconditions(tournament: Tournament) -> Preconditions:
    number = tournament.current_round
    if tournament.is_over:
        sentence = _("This tournament is over.")
    elif number:
        sentence = _("The tournament is now in round {round}.").format(round=number)
    else:
        sentence = _("This tournament has not started.")
    return {"progress": Precondition((tournament.is_over, number), sentence)}


def get_result_preconditions(tables: QuerySet[Table], relevant_number: int | None) -> Preconditions:
    """For tables of one round. Even a digest would reveal a sealed result, so only its logged corrections count."""
    rows = list(tables.values_list("number", "round__number", "round__tournament"))
    results: dict[int, list[object]] = {number: [] for number, _round_number, _tournament_id in rows}
    seats = Seat.objects.filter(game__tournament_table__in=tables, game__is_sealed=False).order_by("game", "number")
    for number, *result in seats.values_list("game__tournament_table__number", "game__status", "place"):
        results[number].append(result)
    if rows:
        _number, round_number, tournament_id = rows[0]
        corrections = LogEntry.objects.filter(tournament=tournament_id, act="corrected", facts__round=round_number)
        for entry in corrections:
            results.get(entry.facts["table"], []).append(entry.pk)
    sentence = _("The game at table {table} has a new result.")
    return {
        f"result {number}": Precondition(result, sentence.format(table=number), is_relevant=number == relevant_number)
        for number, result in results.items()
    }


def get_noted_game_preconditions(result: Result) -> Preconditions:
    sentence = _("A noted game has been attached.") if result.noted_game_id else _("The noted game is deleted.")
    return {"noted game": Precondition(result.noted_game_id, sentence)}


def _get_pause_preconditions(paused_until: datetime | None) -> Preconditions:
    if paused_until is None or paused_until <= timezone.now():
        return {"pause": Precondition(None, _("The clocks run again."))}
    sentence = _("The clocks are now stopped until {date}.").format(date=when(paused_until))
    return {"pause": Precondition(paused_until.timestamp(), sentence)}


def _get_entry_preconditions(entries: QuerySet[Entry] | QuerySet[Member]) -> Preconditions:
    summary = entries.aggregate(count=Count("pk"), newest=Max("pk"))
    sentence = ngettext(
        "The entries have changed: there is now {count} player.",
        "The entries have changed: there are now {count} players.",
        summary["count"],
    )
    return {"entries": Precondition(summary, sentence.format(count=summary["count"]))}


def _get_review_preconditions(tournament: Tournament) -> Preconditions:
    """Pairing again replaces all tables, and every other change of the pairings is in the log."""
    round_ = round_in_review(tournament)
    if round_ is None:
        return {"pairings": Precondition(None, _("No pairings wait for review."))}
    sentence = _("Round {round} has been paired again.").format(round=round_.number)
    edits = tournament.log.filter(act__in=["swapped", "mended"], facts__round=round_.number)
    return {
        "pairings": Precondition(round_.tables.aggregate(first=Min("pk")), sentence),
        **{f"edit {entry.pk}": Precondition(True, log.sentence(entry, round_.number)) for entry in edits},
    }
