"""The mails about tournaments: one function for each kind."""

from tournaments.notices.deals import deals_begin
from tournaments.notices.mailboxes import same_deal
from tournaments.notices.news import opened, review, tell, tell_entrants
from tournaments.notices.opening import games_begin
from tournaments.notices.pairing import pairing_failed
from tournaments.notices.parts import send
from tournaments.notices.rounds import final_table, round_begins, standings
from tournaments.notices.troubles import out_of_reach, slipped

__all__ = [
    "deals_begin",
    "final_table",
    "games_begin",
    "opened",
    "out_of_reach",
    "pairing_failed",
    "review",
    "round_begins",
    "same_deal",
    "send",
    "slipped",
    "standings",
    "tell",
    "tell_entrants",
]
