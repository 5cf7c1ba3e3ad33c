"""Reads a member list as club secretaries keep it. Pure: bytes in, people and problems out."""

from tournaments.files.roster.choices import ColumnChoice
from tournaments.files.roster.findings import Fault, Person, Problem, Roster, Unreadable
from tournaments.files.roster.reading import read_roster, read_sheets

__all__ = ["ColumnChoice", "Fault", "Person", "Problem", "Roster", "Unreadable", "read_roster", "read_sheets"]
