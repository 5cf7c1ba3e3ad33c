"""The public log in sentences."""

from datetime import timedelta

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.players.zones import how_long
from tournaments.models import LogEntry

_SENTENCES = {
    "started": gettext_noop("The tournament was started. Its calendar counts from then."),
    "lined_up": gettext_noop("Both line-ups were in, and the match started."),
    "agreed": gettext_noop("The other club agreed to that."),
    "shortened": gettext_noop("The number of rounds was set to {rounds}."),
    "uncompared": gettext_noop(
        "With {players} players there is only one table of {seats}. It has nobody to be compared with, so each of its"
        " players gets ½ in the duplicate tie-break."
    ),
    "cancelled": gettext_noop("The tournament was cancelled."),
    "ended_early": gettext_noop("The tournament ended early, because fewer than two players were left."),
    "swapped": gettext_noop("In round {round}, {one} and {other} changed places."),
    "published": gettext_noop("The pairings of round {round} were approved."),
    "relaxed": gettext_noop("Round {round} had no pairing within the rules, so these were relaxed: {rules}."),
    "pairing_failed": gettext_noop("Round {round} could not be paired at first, through a fault of the server."),
    "corrected": gettext_noop("The result at table {table} of round {round} was set: {result}."),
    "retyped": gettext_noop("The totals at table {table} of round {round} were corrected: {result}."),
    "unpaired": gettext_noop("The pairings of round {round} were taken back before any result was in."),
    "extended": gettext_noop("In round {round}, {name} was given {time} more."),
    "extended_all": gettext_noop("{name} was given {time} more in each game that was running."),
    "paused": gettext_noop("All clocks were stopped for {time}."),
    "resumed": gettext_noop("The clocks were started again."),
    "postponed": gettext_noop("The calendar moved {time} later."),
    "outage": gettext_noop("The server was out of service, so the calendar moved {time} later."),
    "clock_corrected": gettext_noop("The server's clock was wrong and has been corrected, and so has the calendar."),
    "entries_closed": gettext_noop("Entries were closed. The tournament ends as soon as all have finished."),
    "series_stopped": gettext_noop("No further tournament of this series will start."),
    "series_lapsed": gettext_noop("Nobody entered the last {count} tournaments of this series, so it has stopped."),
    "announced": gettext_noop("A message went to all entrants."),
    "entered": gettext_noop("{name} was entered."),
    "entered_late": gettext_noop("{name} entered late."),
    "merged": gettext_noop("{name} was entered under another name. That entry and its results are now theirs."),
    "withdrew": gettext_noop("{name} withdrew."),
    "came_back": gettext_noop("{name} came back."),
    "disqualified": gettext_noop("{name} was disqualified."),
    "reinstated": gettext_noop("{name} is no longer disqualified."),
    "bye_dropped": gettext_noop("The tournament changed, so {name}'s bye in round {round} no longer stands."),
    "away_bye": gettext_noop("{name} is away, and has a bye in round {round}."),
    "away": gettext_noop("{name} is away, and sits out round {round}."),
    "away_for_all": gettext_noop("{name} is away, and sits out all games."),
    "waits_for_absentees": gettext_noop(
        "Round {round} waits, at most until its latest start, because all but one of its players are away."
    ),
    "terms_changed": gettext_noop("The terms were changed."),
    "start_put_off": gettext_noop(
        "Fewer than two players had entered, so the start was put off by a week. "
        "If there are still too few then, the tournament is cancelled."
    ),
    "called_off": gettext_noop("The tournament was cancelled, because fewer than two players had entered."),
    "mended": gettext_noop("{name} came or left, so the pairings of round {round} were adjusted. The swaps stand."),
    "swaps_undone": gettext_noop("{name} came or left, so round {round} was paired again, without the swaps."),
    "removed": gettext_noop("{name} was withdrawn."),
    "friend_named": gettext_noop("{other} gets the turns of {one}, who has no address, and types in their moves."),
    "friend_ended": gettext_noop("{other} no longer types in the moves of {one}."),
    "missed_two": gettext_noop("{name} missed two games in a row, and was withdrawn."),
}
_RELAXATIONS = {
    "starts": gettext_noop("who starts"),
    "second_bye": gettext_noop("one bye at most"),
    "repeat_meeting": gettext_noop("no second meeting"),
}


def sentence(entry: LogEntry, rounds_on_show: int) -> str:
    """`rounds_on_show` is the ledger's: the log gives away no result that the standings hold back."""
    facts = dict(entry.facts)
    if "seconds" in facts:
        facts["time"] = how_long(timedelta(seconds=facts["seconds"]))
    if "relaxed" in facts:
        facts["rules"] = ", ".join(_(_RELAXATIONS[name]) for name in facts["relaxed"])
    if "places" in facts:
        places = ", ".join(f"{name} ({_worded_place(place)})" for name, place in facts["places"])
        facts["result"] = places if facts["round"] <= rounds_on_show else _("shown when the round ends")
    if "before" in facts:
        change = " → ".join(" : ".join(facts[key]) for key in ("before", "after"))
        facts["result"] = change if facts["round"] <= rounds_on_show else _("shown when the round ends")
    return _(_SENTENCES[entry.act]).format(**facts)


def _worded_place(place: int | None) -> str:
    """A bare “Ada 2, Ben 1” would read as a score, with Ada the winner."""
    return _("Place {place}").format(place=place) if place else _("No place")
