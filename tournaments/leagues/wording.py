"""A league's terms, its state and its log in sentences, for its pages and its mails."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.notices import story
from games.notices.vocabulary import option_terms
from games.players.zones import how_long, when
from tournaments import schedule
from tournaments.leagues.models import League, LogEntry
from tournaments.leagues.plan import sample_division
from tournaments.notices.wording import time_sentence

PATIENCE = timedelta(days=60)
"""How long a league waits for a second player."""

_SENTENCES = {
    "started": gettext_noop("The league was started."),
    "season_started": gettext_noop("Season {season} started, with {players} players."),
    "season_ended": gettext_noop("Season {season} ended."),
    "joined": gettext_noop("{name} joined."),
    "entered": gettext_noop("{name} was entered."),
    "left": gettext_noop("{name} withdrew."),
    "removed": gettext_noop("{name} was withdrawn."),
    "forfeited": gettext_noop("{name} missed or lost on time {forfeits} of {games} games, and is out of the league."),
    "sits_out": gettext_noop("{name} sits out season {season}."),
    "moved": gettext_noop("{name} was moved to division {level} for season {season}."),
    "not_moved": gettext_noop("In season {season}, {name} plays where the results put them after all."),
    "paused": gettext_noop("The league was paused for {time}."),
    "resumed": gettext_noop("The pause was ended."),
    "announced": gettext_noop("A message went to all entrants."),
    "outage": gettext_noop("The server was out of service, so the break was made longer."),
    "too_few": gettext_noop("Fewer than two players could play, so the next season was put off."),
    "lapsed": gettext_noop("The league ended, because fewer than two players were left."),
    "abandoned": gettext_noop("The league ended, because its club is closed."),
    "ending": gettext_noop("Season {season} is played out, and is the league's last."),
    "ended": gettext_noop("The league has ended."),
}
# These are mailed only to the player whom they name.
_TO_THAT_PLAYER = {
    "entered": gettext_noop("An organiser has entered you for this league."),
    "removed": gettext_noop("An organiser has withdrawn you from the league. Games that have begun go on."),
    "forfeited": gettext_noop("You missed or lost on time {forfeits} of {games} games, so you are out of the league."),
    "sits_out": gettext_noop("You are on vacation, so you sit out season {season}. You keep your place for the next."),
    "moved": gettext_noop("An organiser has moved you to division {level} for season {season}."),
    "not_moved": gettext_noop("In season {season}, you play where the results put you after all."),
}


def sentence(entry: LogEntry, *, to_that_player: bool = False) -> str:
    facts = entry.facts | {"name": entry.player.introduction if entry.player else ""}
    if "seconds" in facts:
        facts["time"] = how_long(timedelta(seconds=facts["seconds"]))
    return _((to_that_player and _TO_THAT_PLAYER.get(entry.act)) or _SENTENCES[entry.act]).format(**facts)


def terms(league: League) -> list[str]:
    length, rules = sample_division(league, timezone.now()).round_length, league.rules
    time = schedule.seat_time(length, rules, 2)
    divisions = _("{game}, in divisions of up to {size}. In each, all play all, and all games start together.")
    exchange = ngettext(
        "The best of a division goes up, and the last goes down.",
        "The best {count} of a division go up, and the last {count} go down.",
        league.promoted,
    )
    pace = _("A season is likely to take {likely}, and can take {longest}.")
    rest = _("The next starts by itself, after a break of {time}.").format(time=how_long(league.break_length))
    sequel = rest if league.break_days else _("The next starts by itself, at once.")
    return [
        divisions.format(game=story.rules_title(rules), size=league.division_size),
        *(f"{term}." for term in option_terms(rules, with_defaults=False)),
        exchange.format(count=league.promoted) + " " + _("Newcomers join at the bottom."),
        pace.format(likely=how_long(schedule.likely_round(length, rules, 2)), longest=how_long(length)) + " " + sequel,
        time_sentence(time),
        _("You stay in until you leave, or miss or lose on time over half of a season's games."),
        _("If you have booked a longer vacation for a season, you sit that one out and keep your place."),
    ]


def outlook(league: League) -> str:
    """When the next season starts."""
    season = league.season + 1
    if league.is_over:
        return _("This league is over.")
    if league.is_ending:
        return _("This is the league's last season.")
    if league.short_since:
        waiting = _("Season {season} starts within a day once two can play. With fewer on {date}, the league ends.")
        return waiting.format(season=season, date=when(league.short_since + PATIENCE))
    if league.next_start:
        return _("Season {season} starts on {date}.").format(season=season, date=when(league.next_start))
    if league.season:
        return _("Season {running} is being played, and season {season} follows it.").format(
            running=league.season, season=season
        )
    return _("An organiser starts the first season when the players have entered.")
