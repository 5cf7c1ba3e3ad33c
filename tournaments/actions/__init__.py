"""What can be done to a tournament, each in one transaction under its row lock."""

from tournaments.actions.discipline import ban, disqualify, lift_ban, reinstate
from tournaments.actions.due import advance_due
from tournaments.actions.entries import ask_for_bye, enter, enter_member, take_back_bye, withdraw
from tournaments.actions.opening import cancel, open_tournament, pairing_warning, start
from tournaments.actions.organising import (
    announce,
    approve,
    close_entries,
    correct,
    extend,
    pause,
    postpone,
    remove,
    resume,
    swap,
)
from tournaments.actions.plan import Plan
from tournaments.actions.results import record_result
from tournaments.actions.revising import change_terms
from tournaments.actions.series import stop_repeating
from tournaments.actions.stepping import advance
from tournaments.actions.totals import enter_totals

__all__ = [
    "Plan",
    "advance",
    "advance_due",
    "announce",
    "approve",
    "ask_for_bye",
    "ban",
    "cancel",
    "change_terms",
    "close_entries",
    "correct",
    "disqualify",
    "enter",
    "enter_member",
    "enter_totals",
    "extend",
    "lift_ban",
    "open_tournament",
    "pairing_warning",
    "pause",
    "postpone",
    "record_result",
    "reinstate",
    "remove",
    "resume",
    "start",
    "stop_repeating",
    "swap",
    "take_back_bye",
    "withdraw",
]
