"""Ratings and players' records: a cache of the finished games, kept up in the background."""
