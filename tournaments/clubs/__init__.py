"""Clubs: members, invitations and rosters."""
