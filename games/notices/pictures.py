"""The layout as a mail block. Mail programs drop SVG and block images, so it is an HTML table."""

import textwrap
from dataclasses import fields
from functools import cache
from operator import attrgetter

from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from games.engine.drawing import Picture, Square, draw_layout
from games.outbox.letters import Block

LAYOUT = "games/mail/layout.html"

# In pixels: what the first screen of a phone leaves for the layout, and the sizes between which a cell adapts to it.
ROOM_ACROSS, ROOM_DOWN = 366, 380
SMALLEST_CELL, LARGEST_CELL = 12, 32

_LOOKS = [field.name for field in fields(Square) if field.name != "cell"]
_looks = attrgetter(*_LOOKS)


def layout_block(drawn: Picture, title: str, legend: str) -> Block:
    across, down = len(drawn.columns) + 2, len(drawn.rows) + 2
    cell = max(SMALLEST_CELL, min(LARGEST_CELL, ROOM_ACROSS // across, ROOM_DOWN // down))
    rows = [
        (row, mark_safe("".join(_square(drawn.is_whole_board, *_looks(square)) for square in squares)))
        for row, squares in drawn.rows
    ]
    sizes = {
        "width": cell * across,
        "least_width": SMALLEST_CELL * across,
        "line": cell - 2,
        "cell": cell,
        "number": min(cell - 2, cell // 2 + 5),
        "label": min(cell // 2 + (2 if cell > 16 else 1), 13),
    }
    context = {"title": title, "picture": drawn, "rows": rows, "legend": legend, "px": sizes}
    text = "\n".join([f"{title}:", draw_layout(drawn, on_all_edges=True), *textwrap.wrap(legend)])
    return Block(text, LAYOUT, context | {"can_grow": cell <= 24})


@cache
def _square(is_on_board: bool, *looks: object) -> str:
    """A table has hundreds of squares but few looks. Drawing each anew was a sixth of the cost of a move by mail."""
    context = {"square": dict(zip(_LOOKS, looks, strict=True)), "is_on_board": is_on_board}
    return render_to_string("games/mail/square.html", context).replace("\n", "")
