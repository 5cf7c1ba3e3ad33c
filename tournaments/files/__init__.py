"""Reads and writes the files that people bring: tournament reports and member lists. Pure."""
