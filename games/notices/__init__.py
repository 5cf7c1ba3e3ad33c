"""The mails about games: one function for each kind."""

from games.notices.answers import deactivated, explanation, noted, played, refused
from games.notices.clocks import away, forgiven, time_given
from games.notices.endings import chat, finished, left, solo_played_out
from games.notices.friends import sheet, sheet_finished, sheet_played, sheet_refused
from games.notices.invitations import called_off, early_chat, invitation, seated
from games.notices.messages import passed_on
from games.notices.overview import game_list
from games.notices.pacing import announce_turn, remind_of_turn
from games.notices.plans import plan_played
from games.notices.puzzles import puzzle, puzzle_answer
from games.notices.questions import command_question, move_question, resign_question, stranger
from games.notices.requests import command_list, shown, tried
from games.notices.results import rating, review
from games.notices.rewinding import lost_reply, rewound, void_offered
from games.notices.site_address import written_to_site
from games.notices.staff import mail_set_aside, reported
from games.notices.turns import reminder, turn
from games.notices.vacations import vacation_booked, vacation_held

__all__ = [
    "announce_turn",
    "away",
    "called_off",
    "chat",
    "command_list",
    "command_question",
    "deactivated",
    "early_chat",
    "explanation",
    "finished",
    "forgiven",
    "game_list",
    "invitation",
    "left",
    "lost_reply",
    "mail_set_aside",
    "move_question",
    "noted",
    "passed_on",
    "plan_played",
    "played",
    "puzzle",
    "puzzle_answer",
    "rating",
    "refused",
    "remind_of_turn",
    "reminder",
    "reported",
    "resign_question",
    "review",
    "rewound",
    "seated",
    "sheet",
    "sheet_finished",
    "sheet_played",
    "sheet_refused",
    "shown",
    "solo_played_out",
    "stranger",
    "time_given",
    "tried",
    "turn",
    "vacation_booked",
    "vacation_held",
    "void_offered",
    "written_to_site",
]
