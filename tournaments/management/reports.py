"""What the commands that read a tournament report file share."""

from collections.abc import Collection, Sequence

from games.lib.errors import Refused
from games.management.files import read_file
from tournaments.files.trf import LARGEST_TRF, BadTrf, Report, read_trf


def read_report(name: str) -> Report:
    try:
        return read_trf(read_file(name, LARGEST_TRF))
    except BadTrf as refusal:
        raise Refused(refusal.code, f"{name}: {refusal}") from None


def in_columns(rows: Sequence[Sequence[object]], *, names: Collection[int]) -> str:
    """Numbers line up on the right, and the columns in `names` on the left."""
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    lines = ("  ".join(f"{c!s:{'<' if i in names else '>'}{widths[i]}}" for i, c in enumerate(row)) for row in rows)
    return "\n".join(line.rstrip() for line in lines)
