"""FIDE's tournament report file, in and out. Pure."""

from tournaments.files.trf.reading import LARGEST_TRF, read_trf
from tournaments.files.trf.report import BadTrf, Report
from tournaments.files.trf.writing import write_trf

__all__ = ["LARGEST_TRF", "BadTrf", "Report", "read_trf", "write_trf"]
