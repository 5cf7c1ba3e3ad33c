"""The standings on show, as they are stored: written when a result changes, and read by pages and the API."""

from tournaments.scores.reading import Line, line_of, lines, ranks, working_of
from tournaments.scores.writing import store, store_around, store_missing, store_ranks

__all__ = ["Line", "line_of", "lines", "ranks", "store", "store_around", "store_missing", "store_ranks", "working_of"]
