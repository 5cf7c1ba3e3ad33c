"""Points as people write them."""

import unicodedata
from fractions import Fraction

_SIGNS = {Fraction(unicodedata.numeric(sign)).limit_denominator(8): sign for sign in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}


def write_points(points: Fraction) -> str:
    """2½ or 1⅔, and two decimals for a fraction that has no sign of its own."""
    if points < 0:
        return f"−{write_points(-points)}"
    whole, part = divmod(points, 1)
    if not part:
        return str(whole)
    if part in _SIGNS:
        return f"{whole or ''}{_SIGNS[part]}"
    return f"{float(points):.2f}"
