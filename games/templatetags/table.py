"""Draws the layout, a piece and a score sheet. `games/table.css` styles all three."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.engine.drawing import Picture, Square
from games.engine.grid import SCORING_SUMS
from games.engine.pieces import Piece, piece_name
from games.engine.sheet import Sheet
from games.visibility import SeatSight

register = template.Library()

FEWEST_SHEET_ROWS = 4

_JOINS = {
    "top": gettext_noop("joined to the cell above"),
    "right": gettext_noop("joined to the cell on the right"),
    "bottom": gettext_noop("joined to the cell below"),
    "left": gettext_noop("joined to the cell on the left"),
}


@register.inclusion_tag("games/game/layout.html")
def layout(picture: Picture) -> dict[str, Any]:
    rows = [(row, map(_cell, squares)) for row, squares in picture.rows]
    return {"columns": picture.columns, "rows": rows, "is_whole_board": picture.is_whole_board}


@register.inclusion_tag("games/game/piece.html")
def piece(piece: Piece) -> dict[str, Any]:
    return {"numbers": piece, "name": piece_name(piece)}


@register.inclusion_tag("games/game/sheet.html")
def sheet(sheet: Sheet, name: str = "", rows: int = 0) -> dict[str, Any]:
    """Like a printed sheet it goes on below the last score, with the bonus that each row would earn."""
    count = max(rows, _rows_for(sheet))
    return {"sheet": sheet, "name": name, "headings": SCORING_SUMS, "rows": [sheet.row(row) for row in range(count)]}


@register.inclusion_tag("games/game/sheets.html")
def sheets(seats: Sequence[SeatSight]) -> dict[str, Any]:
    rows = max(_rows_for(seat.sheet) for seat in seats)
    return {"seats": seats, "rows": rows, "has_crosses": any(seat.sheet.crosses for seat in seats)}


def _rows_for(sheet: Sheet) -> int:
    return max(len(sheet.rows) + 1, FEWEST_SHEET_ROWS)


def _cell(square: Square) -> SafeString:
    """Written here because a layout has hundreds of cells, and the template engine is slow at that."""
    if not square.exists:
        return SafeString('<td class="is-outside"></td>')
    if square.number is None:
        words, kind = _("{cell}: free"), ""
        if square.is_centre:
            words, kind = _("{cell}: free, the centre"), "is-centre"
        elif square.is_light:
            words, kind = _("{cell}: free, a light cell"), "is-light"
        return format_html(
            '<td data-cell="{}" class="{}" aria-label="{}"></td>',
            str(square.cell),
            kind,
            words.format(cell=square.cell),
        )
    label, classes = [f"{square.cell}: {square.number}"], ["half"]
    if square.joined_side:
        label.append(_(_JOINS[square.joined_side]))
        classes.append(f"joins-{square.joined_side}")
    if square.is_light:
        label.append(_("on a light cell"))
    if square.is_new:
        label.append(_("new"))
        classes.append("is-new")
    return format_html(
        '<td data-cell="{}"{} aria-label="{}"><span class="{}"><span data-n="{}">{}</span></span></td>',
        str(square.cell),
        SafeString(' class="is-light"' if square.is_light else ""),
        ", ".join(label),
        " ".join(classes),
        square.number,
        square.number,
    )
