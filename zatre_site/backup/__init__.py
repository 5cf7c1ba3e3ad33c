"""Backups: every row of every app in one file, which loads into either database and into any later release."""
