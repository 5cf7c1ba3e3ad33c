"""Clubs, tournaments, entries and rounds."""

from tournaments.models.clubs import (
    LONGEST_DESCRIPTION,
    LONGEST_DETAIL,
    LONGEST_NAME,
    MEMBERS,
    Club,
    JoinRequest,
    Membership,
)
from tournaments.models.entries import Admission, Entry, Friend, StandingRow
from tournaments.models.merges import MergeRequest
from tournaments.models.rosters import RosterImport, RosterRow
from tournaments.models.rounds import Round, Sitting, Table
from tournaments.models.single_games import SingleGame, SingleSeat
from tournaments.models.tournaments import LONGEST_REASON, LogEntry, Tournament

__all__ = [
    "LONGEST_DESCRIPTION",
    "LONGEST_DETAIL",
    "LONGEST_NAME",
    "LONGEST_REASON",
    "MEMBERS",
    "Admission",
    "Club",
    "Entry",
    "Friend",
    "JoinRequest",
    "LogEntry",
    "Membership",
    "MergeRequest",
    "RosterImport",
    "RosterRow",
    "Round",
    "SingleGame",
    "SingleSeat",
    "Sitting",
    "StandingRow",
    "Table",
    "Tournament",
]
