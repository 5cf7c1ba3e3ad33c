"""Everything that clubs and tournaments register with `games`. `games/hooks.py` says what each hook is for."""

from games import hooks
from games.hooks import Backlog, MailCommand
from tournaments.actions import advance_due
from tournaments.actions.clock_steps import repair_tournaments
from tournaments.actions.friends import release_friends
from tournaments.actions.renaming import replace_handle_copies
from tournaments.clubs import invitations, roster_queue
from tournaments.clubs.signals import member_joined
from tournaments.hooks import (
    archive,
    calendar,
    club_commands,
    club_messages,
    commands,
    friend_commands,
    privacy,
    ratings,
    receivers,
    vacations,
)
from tournaments.hooks.gate import check_route
from tournaments.hooks.merge_commands import MERGE_COMMANDS
from tournaments.notices.clubs import invitation, welcome
from tournaments.notices.friends import named
from tournaments.notices.messages import club_message, message
from tournaments.notices.news import news, opened
from tournaments.notices.opening import games_begin
from tournaments.notices.rewinding import rewound_tables
from tournaments.views.clubs.leaderboard import clubs_of
from tournaments.visibility import is_game_of_own_club, is_member_kept_from, is_noted_game_kept_from

_INVITING = (invitation.name, welcome.name)

MAIL_COMMANDS = [
    *MERGE_COMMANDS,
    MailCommand("enter", commands.enter, locks=commands.its_tournament_and_club),
    MailCommand("withdraw", commands.withdraw, locks=commands.its_tournament),
    MailCommand("bye", commands.bye, locks=commands.tournaments_for_bye),
    MailCommand("standings", commands.standings),
    MailCommand("ready", commands.ready, (games_begin.name,), locks=commands.its_games),
    MailCommand("void", commands.void, (rewound_tables.name,), locks=commands.its_tournament),
    MailCommand("accept", club_commands.accept, _INVITING, locks=club_commands.get_invitation_locks),
    MailCommand("decline", club_commands.decline, _INVITING, locks=club_commands.its_club),
    MailCommand("yes", club_commands.accept, (invitation.name,), locks=club_commands.get_invitation_locks),
    MailCommand("no", club_commands.decline, (invitation.name,), locks=club_commands.its_club),
    MailCommand("accept", commands.enter, (opened.name,), locks=commands.its_tournament_and_club),
    MailCommand("yes", commands.enter, (opened.name,), locks=commands.its_tournament_and_club),
    MailCommand("decline", commands.decline, (opened.name,)),
    MailCommand("no", commands.decline, (opened.name,)),
    MailCommand("say", commands.write_back, (news.name, message.name)),
    MailCommand("say", commands.write_to_organisers, (opened.name,)),
    MailCommand("say", club_commands.write_to_organisers, _INVITING),
    MailCommand("say", club_messages.write_back, (club_message.name,)),
    *(MailCommand(name, friend_commands.agree, (named.name,)) for name in ("accept", "yes")),
    *(
        MailCommand(name, friend_commands.decline, (named.name,), locks=commands.its_tournament)
        for name in ("decline", "no", "withdraw")
    ),
]

BACKLOGS = [
    Backlog("tournaments.tasks.advance_tournaments", None, advance_due, needs_sure_clock=True),
    Backlog(roster_queue.TASK, lambda now: roster_queue.waiting().exists(), lambda now: roster_queue.invite_waiting()),
]


def register() -> None:
    hooks.game_decided.connect(receivers.note_result)
    hooks.player_out_of_reach.connect(receivers.tell_organisers)
    member_joined.connect(receivers.invite_newcomer)
    hooks.mail_commands.extend(MAIL_COMMANDS)
    hooks.sweep_chores.extend([roster_queue.forget_old, release_friends, invitations.delete_expired_invitations])
    hooks.guest_retainers.append(invitations.has_membership)
    hooks.sweep_backlogs.extend(BACKLOGS)
    hooks.clock_repairs.append(repair_tournaments)
    hooks.events_with_rounds.append(vacations.TOURNAMENTS)
    hooks.route_gates.append(check_route)
    hooks.game_audiences.append(is_game_of_own_club)
    hooks.archive_scopes.extend([archive.CLUB, archive.TOURNAMENT])
    hooks.import_screens.append(is_noted_game_kept_from)
    hooks.member_screens.append(is_member_kept_from)
    hooks.rating_sources.extend([ratings.TABLES_WITHOUT_GAME, ratings.SINGLE_GAMES])
    hooks.calendar_sources.append(calendar.rounds_of)
    hooks.profile_affiliations.append(clubs_of)
    hooks.privacy_holdings.extend(privacy.OF_TOURNAMENTS)
    hooks.retention_periods["roster_days"] = roster_queue.KEPT_FOR
    hooks.handle_change_steps.append(replace_handle_copies)
    hooks.deletion_steps.append(privacy.part_with)
    hooks.deletion_locks.append(privacy.rows_to_part_with)
