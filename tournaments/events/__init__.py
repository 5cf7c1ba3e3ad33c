"""Tournaments, leagues and matches side by side: the lists in which a player finds one."""
