"""Everything that matches register with `games`. `games/hooks.py` says what each hook is for."""

from django.urls import ResolverMatch

from games import hooks
from games.hooks import MailCommand
from games.players.models import Player
from games.privacy.holdings import Holding
from tournaments.matches import challenges, commands, line_ups, notices, proposals
from tournaments.matches.visibility import find_match

_ASKING = (notices.line_up_wanted.name, notices.line_up_state.name)
_PROPOSING = (notices.proposed.name,)

MAIL_COMMANDS = [
    MailCommand("lineup", commands.line_up, locks=commands.its_match_and_clubs),
    *(MailCommand(name, commands.line_up, _ASKING) for name in ("accept", "enter")),
    *(MailCommand(name, commands.call_off, _ASKING, commands.its_match_and_clubs) for name in ("decline", "withdraw")),
    MailCommand("yes", commands.line_up, (notices.line_up_wanted.name,)),
    MailCommand("no", commands.call_off, (notices.line_up_wanted.name,), commands.its_match_and_clubs),
    *(MailCommand(name, commands.agree, _PROPOSING, commands.its_tournament) for name in ("accept", "yes")),
    *(MailCommand(name, commands.disagree, _PROPOSING, commands.its_tournament) for name in ("decline", "no")),
]

HOLDINGS = [
    # The sweep drops a line-up that names a former member, and asks the organisers for another.
    Holding("matches.Nomination.player", "line_ups", "match club__name board", is_kept=True),
    Holding("matches.Proposal.organiser", "match_proposals", "match club__name act number reason"),
]


def check_route(route: ResolverMatch, viewer: Player | None) -> None:
    if "match_id" in route.kwargs:
        find_match(route.kwargs["match_id"], viewer)


def register() -> None:
    hooks.mail_commands.extend(MAIL_COMMANDS)
    hooks.sweep_chores.extend([challenges.lapse_due, line_ups.drop_stale_line_ups, proposals.forget_lapsed])
    hooks.route_gates.append(check_route)
    hooks.privacy_holdings.extend(HOLDINGS)
