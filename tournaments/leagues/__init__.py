"""Leagues: seasons that follow each other by themselves, in which each division is an ordinary tournament."""
