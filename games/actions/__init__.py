"""What can be done to a game, each in one transaction. An action that says no raises `games.lib.errors.Refused`."""

from games.actions.challenges import accept, cancel, challenge, decline, expire
from games.actions.chatting import say
from games.actions.courtesy import forgive, give_time
from games.actions.friends import set_friend, type_in_move
from games.actions.leaving import resign, time_out
from games.actions.moves import play_move, preview_move
from games.actions.muting import mute, report, unmute
from games.actions.noting import save_note
from games.actions.planning import drop_plan, plan_move
from games.actions.rebuilding import rebuild
from games.actions.refereeing import add_time, end_pause, move_closing, pause, reset_clock, reveal, rule
from games.actions.rematches import rematch
from games.actions.reminders import remind
from games.actions.rewinding import offer_void, rewind
from games.actions.solos import close_solo, start_solo
from games.actions.tables import TableTerms, say_ready, set_tables, start_play
from games.actions.terms import Terms
from games.actions.vacations import end_vacation, reset_clocks_of, take_vacation, vacation_days_left

__all__ = [
    "TableTerms",
    "Terms",
    "accept",
    "add_time",
    "cancel",
    "challenge",
    "close_solo",
    "decline",
    "drop_plan",
    "end_pause",
    "end_vacation",
    "expire",
    "forgive",
    "give_time",
    "move_closing",
    "mute",
    "offer_void",
    "pause",
    "plan_move",
    "play_move",
    "preview_move",
    "rebuild",
    "rematch",
    "remind",
    "report",
    "reset_clock",
    "reset_clocks_of",
    "resign",
    "reveal",
    "rewind",
    "rule",
    "save_note",
    "say",
    "say_ready",
    "set_friend",
    "set_tables",
    "start_play",
    "start_solo",
    "take_vacation",
    "time_out",
    "type_in_move",
    "unmute",
    "vacation_days_left",
]
