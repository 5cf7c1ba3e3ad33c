"""What the mail commands do in a league. To enter or withdraw from a division's mail or game means the league."""

from collections.abc import Callable, Iterable

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games import hooks
from games.hooks import MailCommand
from games.inbox.replies import Reply
from games.lib.errors import Conflict
from games.lib.locks import Rows
from tournaments.hooks import club_messages
from tournaments.hooks.commands import its_tournament
from tournaments.hooks.passing_on import how_to_enter
from tournaments.leagues import joining, notices, roll, tables, wording
from tournaments.leagues.models import League
from tournaments.leagues.visibility import find_league
from tournaments.models import Club


def mail_commands() -> list[MailCommand]:
    invitation = (notices.opened.name,)
    return [
        _before_the_usual("enter", enter, _has_league),
        _before_the_usual("withdraw", withdraw, _has_league),
        _before_the_usual("standings", standings, lambda reply: "league" in reply.answers.facts),
        *(MailCommand(name, enter, invitation, locks=_league_and_club) for name in ("accept", "yes")),
        *(MailCommand(name, decline, invitation) for name in ("decline", "no")),
        MailCommand("say", write_to_organisers, invitation),
        MailCommand("say", club_messages.write_back, (notices.news.name,)),
    ]


def enter(reply: Reply) -> None:
    league = joining.join(_league(reply).pk, reply.player)
    words = wording.outlook(league) + " " + _("You get a mail when your games begin.")
    reply.settle(_("You are in {name}").format(name=league.name), words)


def decline(reply: Reply) -> None:
    """Withdraws nobody: a “no” to the old invitation may come seasons later."""
    league = _league(reply)
    if roll.is_in(league, reply.player):
        raise Conflict("entered", _("You have entered {name}. To leave it, reply “withdraw”.").format(name=league.name))
    words = _("You are not in {name}. If you change your mind, reply “enter”.").format(name=league.name)
    reply.settle(_("You have declined"), words)


def write_to_organisers(reply: Reply) -> None:
    league = _league(reply)
    is_open = roll.is_open_to(league, reply.player)
    club_messages.write_to_organisers(reply, league.club, how_to_enter(league.name) if is_open else "")


def withdraw(reply: Reply) -> None:
    league = joining.leave(_league(reply).pk, reply.player)
    words = [_("You are not in the next season. If you change your mind, reply “enter”.")]
    if league.is_in_season and tables.entries_of(league, league.season).filter(player=reply.player).exists():
        words.append(_("Games that have begun go on, unless you resign them."))
    reply.settle(_("You have withdrawn from {name}").format(name=league.name), " ".join(words))


def standings(reply: Reply) -> None:
    notices.send(notices.standings, _league(reply), [reply.player])


def _before_the_usual(name: str, handler: Callable[[Reply], None], is_meant: Callable[[Reply], bool]) -> MailCommand:
    """Any other reply goes to the command that served until now."""
    usual = [each for each in hooks.mail_commands if each.name == name and not each.in_reply_to][-1]

    def obey(reply: Reply) -> None:
        (handler if is_meant(reply) else usual.handler)(reply)

    def locks(reply: Reply) -> Iterable[Rows]:
        if is_meant(reply):
            return _league_and_club(reply)
        return usual.locks(reply) if usual.locks else ()

    return MailCommand(name, obey, locks=locks)


def _its_league(reply: Reply) -> QuerySet[League]:
    if "league" in reply.answers.facts:
        return League.objects.filter(pk=reply.answers.facts["league"])
    for found in its_tournament(reply):
        return League.objects.filter(divisions__tournament__in=found)
    return League.objects.none()


def _has_league(reply: Reply) -> bool:
    return _its_league(reply).exists()


def _league_and_club(reply: Reply) -> list[Rows]:
    return [_its_league(reply), Club.objects.filter(leagues__in=_its_league(reply))]


def _league(reply: Reply) -> League:
    """Whoever has left a club for members only still has its old mails."""
    return find_league(_its_league(reply).get().pk, reply.player)
