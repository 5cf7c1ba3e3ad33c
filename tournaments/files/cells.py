"""Text in a CSV file, which a spreadsheet must not run as a formula."""

import re

# A semicolon starts a cell in a spreadsheet that expects that separator, and the other way round.
_CELL_START = r"(?:^|(?<=[;,]))"
_FORMULA = r"(?=[ \t\r\n\"]*+[=+\-@＝＋－＠])"


def as_text(cell: str) -> str:
    return re.sub(_CELL_START + _FORMULA, "'", cell)


def as_typed(cell: str) -> str:
    """Undoes `as_text`, and Excel's own way to say the same: `="…"`."""
    return re.sub(f"{_CELL_START}'{_FORMULA}", "", re.sub(r'^="(.*)"$', r"\1", cell))
