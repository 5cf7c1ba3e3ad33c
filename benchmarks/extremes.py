"""For each parser, the inputs within its size limit that are meant to cost it most."""

import json
from collections.abc import Callable, Iterator

from games.engine.notation import LONGEST_MOVE
from games.engine.notes import LONGEST_NOTES
from games.engine.record import LARGEST_RECORD
from games.inbox.parsing import LARGEST_MAIL
from tests.fuzz.mutation import unzipped, zipped
from tests.fuzz.parsers import PARSERS
from tournaments.files.roster.limits import LARGEST_FILE, LARGEST_UNPACKED
from tournaments.files.trf import LARGEST_TRF

Cases = Iterator[tuple[str, bytes]]


def _filled(size: int, *units: str, head: str = "") -> Cases:
    for unit in units:
        room = size - len(head.encode())
        yield f"{head[-24:]!r} and {unit[:24]!r} repeated", head.encode() + unit.encode() * (room // len(unit.encode()))


def _moves() -> Cases:
    yield from _filled(LONGEST_MOVE, "a1=1 ", "1/1,", ",", "ﷺ")


def _records() -> Cases:
    yield from _filled(LARGEST_RECORD, "[", "9", '{"a":', head='{"a":')
    record = json.loads(PARSERS["record"].samples()[0])
    event = {"kind": "taken_over", "seat": 0, "before_move": 1}
    for key, item in (("events", event), ("moves", "a1=1"), ("players", ""), ("deals", []), ("unknown", {})):
        count = (LARGEST_RECORD - 5000) // (len(json.dumps(item)) + 2)
        yield f"endless {key}", json.dumps(record | {key: [item] * count}).encode()


def _pasted_games() -> Cases:
    yield from _filled(LONGEST_NOTES, "pass\n", "\n", "ﷺ", "1/1" + "," * 390 + "\n", "?" * 399 + "a\n")
    yield from _filled(LONGEST_NOTES, "a:1 1 1\n", "a:" + "h8=1 " * 70 + "1 1\n", "Ada: pass 0 0\n", "sum a1 1 1\n")


def _replies() -> Cases:
    yield from _filled(LARGEST_MAIL, "To: a\n", "To: " + "(" * 1990 + "\n", "\n ")
    for kind, units in {
        "text/plain": ("\n", ">", "a1=1\n", "ﷺ" * 600 + "\n", "On " * 600 + "\n", "-" * 1990 + "a\n"),
        "text/plain; format=flowed": ("a \n",),
        "text/plain; charset=punycode": ("a",),
        "text/html": ("<div>", "<a ", "<!--", "&#", "<", "<a b", "<![", "<!>", "</", "&a", "&#1", "<title>", '<a b="'),
        "multipart/mixed; boundary=b": ("--b\n", "--b", "--b\n" + ("Content-Type: a;" + '";' * 990 + "\n") * 10),
    }.items():
        yield from _filled(LARGEST_MAIL, *units, head=f"From: a@example.org\nContent-Type: {kind}\n\n")


def _texts() -> Cases:
    wide = ("a,", '"', "a", "ﷺ", "<", "a.")
    yield from _filled(LARGEST_FILE, "\n", "@", "a," * 150 + "\n", '","' * 90 + "\n", head="name,email\n")
    yield from _filled(LARGEST_FILE, *(unit * (400_000 // len(unit.encode())) + "@a.org\n" for unit in wide))
    words = [f"N{first}{second}" for first in "abcdefghijklmn" for second in "abcdefghijklmn"][:190]
    rows = "".join(f"Ada Berg,a@a.org,{','.join(word + end for word in words)}\n" for end in "abcdefghijklmn")
    yield "100 lists of 190 columns of words", "".join(f"name,email,{number}\n{rows}" for number in range(100)).encode()
    yield from _filled(LARGEST_FILE - 20, ";", "a\n ", head="BEGIN:VCARD\nN:")


def _workbooks() -> Cases:
    parts = unzipped(PARSERS["roster XLSX"].samples()[0])
    for part, before, unit, most in (
        ("xl/worksheets/sheet1.xml", b"</sheetData>", b"<row>" + b"<c><v>1</v></c>" * 200 + b"</row>", 1200),
        ("xl/worksheets/sheet1.xml", b"</row>", b"<c/>", 490_000),
        ("xl/styles.xml", b"</cellXfs>", b"<xf/>", 49_000),
    ):
        for size in (LARGEST_UNPACKED - 100_000, most * len(unit)):
            grown = parts[part].replace(before, unit * (size // len(unit)) + before, 1)
            yield f"{size:,} bytes of {unit[:12].decode()}", zipped(parts | {part: grown})


def report_of(players: int, rounds: int) -> str:
    """Everyone draws with a new opponent in each round, so that all stay in one group."""
    half, lines = players // 2, []
    for index in range(2 * half):
        others = [half + (index + n) % half if index < half else (index - n) % half for n in range(rounds)]
        cells = "".join(f"  {other + 1:4} {'wb'[(n + (index < half)) % 2]} =" for n, other in enumerate(others))
        lines.append(f"001 {index + 1:4}      {'Player':33} {'':32}{rounds / 2:4.1f}     {cells}\n")
    return "".join(lines)


def _reports() -> Cases:
    few = report_of(8, 1)
    yield from _filled(LARGEST_TRF, "a\n", "\r", "XXZ" + " 1" * 1900 + "\n", "240 H 99" + " 1" * 1900 + "\n", head=few)
    yield from _filled(LARGEST_TRF, "-" * 3990 + "\n", "XXS " + "W " * 1900 + "\n", "XXS W" + " " * 3900 + "-\n")
    for rounds in (10, 30):
        yield f"9,998 players, {rounds} rounds", report_of(9998, rounds).encode()
    late = f"001 9999      {'Late':33} {'':32} 1.0     {'':980}  0000 - U\n"
    yield "9,999 players, one bye in round 99", (report_of(9998, 0) + late).encode()


EXTREMES: dict[str, Callable[[], Cases]] = {
    "move": _moves,
    "record": _records,
    "pasted game": _pasted_games,
    "reply": _replies,
    "roster CSV": _texts,
    "roster XLSX": _workbooks,
    "TRF, standings": _reports,
    "TRF, pair": _reports,
}
