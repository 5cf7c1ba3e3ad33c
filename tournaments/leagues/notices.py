"""The mails about a league. A season's start has none of its own: each division's opening mail tells it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from games.outbox.letters import (
    Block,
    Letter,
    bullets,
    button,
    heading,
    labelled,
    link,
    paragraph,
    quotation,
    small_print,
    to_type,
)
from games.outbox.models import Mail
from games.outbox.notices import Notice, Role, notice, queue
from games.players.models import Player
from tournaments.leagues import roll, tables, wording
from tournaments.leagues.models import League, LogEntry
from tournaments.models import Membership
from tournaments.notices.parts import top_of_the_table


@notice("league_opened")
def opened(mail: Mail) -> Letter | None:
    league = _league_of(mail)
    if not roll.is_open_to(league, mail.player):
        return None
    blocks = [
        heading(_("{club} invites you to {name}").format(club=league.club.name, name=league.name)),
        to_type(_("To take part, reply with"), _("enter")),
        paragraph(wording.outlook(league)),
        bullets(_("How it is played"), wording.terms(league)),
        to_type(_("If you change your mind"), _("withdraw")),
    ]
    return _letter("invitation", league, _("entries are open"), blocks)


@notice("league_news")
def news(mail: Mail) -> Letter:
    league = _league_of(mail)
    entry = league.log.get(pk=mail.facts["entry"])
    author = entry.organiser.introduction if entry.organiser else _("Reason")
    is_out, is_message = entry.act == "forfeited", entry.act == "announced"
    says_when = not (is_message or league.is_over or entry.act in ("removed", "ending", "sits_out"))
    blocks = [
        heading(league.name),
        None if is_message else paragraph(wording.sentence(entry, to_that_player=True)),
        quotation(author, entry.reason) if entry.reason else None,
        paragraph(wording.outlook(league)) if says_when else None,
        to_type(_("To join again at the bottom, reply with"), _("enter")) if is_out else None,
    ]
    if entry.act == "entered":
        blocks += [
            to_type(_("If you do not want to play, reply with"), _("withdraw")),
            bullets(_("How it is played"), wording.terms(league)),
        ]
    topic = _("a message from {name}").format(name=author) if is_message else _("news")
    return _letter("tournament", league, topic, blocks)


@notice("league_season_over", topic="season {league}")
def season_over(mail: Mail) -> Letter:
    league, facts = _league_of(mail), mail.facts
    topic = _("season {season} is over").format(season=facts["season"])
    winners = [entry.player for entry in tables.champions(league).filter(tournament__division__season=facts["season"])]
    is_in_break = league.season == facts["season"] and not league.is_over
    blocks = [
        heading(f"{league.name}: {topic}"),
        paragraph(_own_way(facts["level"], facts["next"])) if facts["next"] else None,
        paragraph(wording.outlook(league)),
        _named(_("Champion"), winners),
        _named(_("Going up from your division"), Player.objects.filter(pk__in=facts["up"])),
        _named(_("Going down from your division"), Player.objects.filter(pk__in=facts["down"])),
        small_print(_("The divisions can still shift if players join or leave before then.")) if is_in_break else None,
        None if league.is_over else to_type(_("You need do nothing. To leave the league, reply with"), _("withdraw")),
    ]
    return _letter("tournament", league, topic, blocks)


@notice("league_standings", role=Role.ANSWER)
def standings(mail: Mail) -> Letter:
    """Of the reader's division, or else the top one."""
    league = _league_of(mail)
    divisions = tables.divisions_of(league, league.season)
    own = divisions.filter(tournament__entries__player=mail.player).first()
    division = own or divisions.filter(tournament__is_hidden=False).first()
    blocks: list[Block | None] = [heading(division.tournament.title if division else league.name)]
    if division:
        blocks.append(top_of_the_table(division.tournament, mail.player) or paragraph(_("No game has ended yet.")))
    return _letter("answer", league, _("Standings"), [*blocks, paragraph(wording.outlook(league))])


def send(kind: Notice, league: League, players: Iterable[Player], **facts: object) -> None:
    queue([kind.row(player, None, None, league=league.pk, **facts) for player in players])


def tell(entry: LogEntry, players: Iterable[Player]) -> None:
    """An answer goes to the organiser who acted, as for a club's message."""
    facts = {"club": entry.league.club_id, "writer": entry.organiser_id, "to_all": True}
    send(news, entry.league, players, entry=entry.pk, **facts)


def tell_all(entry: LogEntry, *, with_organisers: bool = False) -> None:
    organisers = entry.league.club.players(Membership.Role.ORGANISER) if with_organisers else ()
    tell(entry, {*roll.players_of(entry.league), *organisers})


def tell_of_season(league: League) -> None:
    """Of the one that has just ended. Without a break, those who did not play it hear only of the next."""
    before = tables.levels_in(league, league.season)
    after = {} if league.is_over else tables.next_levels(league)
    up: dict[int, list[int]] = defaultdict(list)
    down: dict[int, list[int]] = defaultdict(list)
    for player_id, level in before.items():
        if (next_level := after.get(player_id, level)) != level:
            (up if next_level < level else down)[level].append(player_id)
    mails = []
    for player in roll.players_of(league):
        level = before.get(player.pk, 0)
        facts = {"level": level, "next": after.get(player.pk), "up": up[level], "down": down[level]}
        if level or league.break_days:
            mails.append(season_over.row(player, None, None, league=league.pk, season=league.season, **facts))
    queue(mails)


def _own_way(level: int, next_level: int) -> str:
    if not level:
        words = _("You play in division {level} next season.")
    elif next_level < level:
        words = _("You go up to division {level}.")
    elif next_level > level:
        words = _("You go down to division {level}.")
    else:
        words = _("You stay in division {level}.")
    return words.format(level=next_level)


def _named(label: str, players: Iterable[Player]) -> Block | None:
    names = ", ".join(player.introduction for player in players)
    return labelled(label, names) if names else None


def _league_of(mail: Mail) -> League:
    return League.objects.select_related("club").get(pk=mail.facts["league"])


def _letter(kind: str, league: League, topic: str, blocks: Sequence[Block | None]) -> Letter:
    page = button(_("Open the league"), link("league", league.pk))
    return Letter(kind, f"Zatre, {league.name}: {topic}", [*blocks, page])
