"""Each parser with what follows it, the refusals that it may raise, and valid input to start from."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.core.management import CommandError, call_command

from games.engine.notation import read_move, write_move
from games.engine.notes import read_paper
from games.engine.proofreading import Difference, proofread
from games.engine.record import NO_DEAL, Record, read_record, write_record
from games.engine.refusals import Refusal, RefusedMove
from games.engine.replay import deal_matches_seed, replay
from games.engine.rule_sets import NAMES, rules_named
from games.inbox.parsing import TooMuch, read_reply
from tests.inbox.parsing.mails import turn_mail
from tests.mail_clients import AUTOMATIC, REPLIES
from tournaments.files.roster import Unreadable, read_roster

TESTS = Path(__file__).parent.parent
LONGEST_REFUSAL = 1000


@dataclass(frozen=True)
class Parser:
    read: Callable[[bytes], object]
    refusals: tuple[type[Exception], ...]
    samples: Callable[[], list[bytes]]

    def accepts(self, data: bytes) -> bool:
        """Raises for anything but a result or a refusal that can be shown."""
        try:
            self.read(data)
        except self.refusals as refusal:
            assert 0 < len(str(refusal).encode()) <= LONGEST_REFUSAL, str(refusal)[:200]
            return False
        return True


def storable(*texts: str) -> None:
    """PostgreSQL takes neither a NUL nor half a surrogate pair."""
    assert all(b"\0" not in text.encode() for text in texts), texts


def _move(data: bytes) -> None:
    write_move(read_move(data.decode(errors="replace")))


def _record(data: bytes) -> None:
    record = read_record(data)
    places = replay(record).places or []
    assert all(place is None or type(place) is int for place in places), places
    deal_matches_seed(record)
    json.dumps(write_record(record), allow_nan=False)
    storable(record.seed or "", record.seed_hash or "")


def _pasted_game(data: bytes) -> None:
    paper = read_paper(data.decode(errors="replace"), ("Ada", "Ben"))
    moves = tuple(note.text for note in paper.notes)
    refusals = []
    for name in NAMES:
        try:
            proofread(paper, rules_named(name, {}), ("Ada", "Ben"))
            replay(Record(rules_named(name, {}), ("Ada", "Ben"), NO_DEAL, moves))
        except (RefusedMove, Difference) as refusal:
            refusals.append(refusal)
    if len(refusals) == len(NAMES):
        raise refusals[0]


def _reply(data: bytes) -> None:
    reading = read_reply(data)
    argument = reading.command.argument if reading.command else ""
    storable(reading.sender, reading.message_id, reading.chat, reading.near_miss, argument, *reading.recipients)


def _roster(data: bytes) -> None:
    roster = read_roster(data)
    storable(*(person.name + person.address for person in roster.people), *(each.text for each in roster.problems))


def _command(name: str) -> Callable[[bytes], None]:
    def run(data: bytes) -> None:
        with NamedTemporaryFile(suffix=".trf") as file:
            file.write(data)
            file.flush()
            call_command(name, file.name, stdout=StringIO())

    return run


def _files(*patterns: str) -> list[bytes]:
    return [path.read_bytes() for pattern in patterns for path in sorted(TESTS.glob(pattern))]


def _records() -> list[bytes]:
    records = [json.loads(saved) for saved in _files("engine/vectors/*p-[01].json")]
    short = [record | {"moves": record["moves"][:6], "seed": "seed", "rules_version": 1} for record in records]
    events = [{"kind": "resigned", "seat": 1, "before_move": 7}, {"kind": "void", "places": [1, 2], "before_move": 7}]
    others = [short[0] | {"events": events}, short[2] | {"events": events[:1]}, short[2] | {"deal_known": False}]
    return [json.dumps(record).encode() for record in [records[2], *short, *others]]


def _pasted_games() -> list[bytes]:
    games = [json.loads(saved)["moves"][:8] for saved in _files("engine/vectors/*-2p-?.json")]
    return ["\n".join(f"{number}. {move}" for number, move in enumerate(moves, 1)).encode() for moves in games]


def _replies() -> list[bytes]:
    shapes = [*REPLIES.values(), *AUTOMATIC.values()]
    return [shape(turn_mail(), typed) for shape in shapes for typed in ("3/5 M50 down", "say: well played")]


def _reports() -> list[bytes]:
    reports = _files("tournaments/swiss/pair-[789]-*.trf")
    return [*reports, reports[0] + b"\nXXZ 2\n240 H 4 3\nXXC black1\nXXS WW=1 D=0.5\nXXA 1 0.0\n092 Swiss\n"]


PARSERS = {
    "move": Parser(_move, (Refusal,), lambda: [b"3/5 M50 down", b"H8=3, h9:4 H10=1.", "⅗ a1 ← 1–2 ZZ99 opp".encode()]),
    "record": Parser(_record, (Refusal, RefusedMove), _records),
    "pasted game": Parser(_pasted_game, (Refusal, RefusedMove), _pasted_games),
    "reply": Parser(_reply, (TooMuch,), _replies),
    "roster CSV": Parser(
        _roster, (Unreadable,), lambda: _files("*/files/roster/files/*.csv", "*/files/roster/files/*.txt")
    ),
    "roster XLSX": Parser(_roster, (Unreadable,), lambda: _files("*/files/roster/files/*.xlsx")),
    "TRF, standings": Parser(_command("standings"), (CommandError,), _reports),
    "TRF, pair": Parser(_command("pair"), (CommandError,), _reports),
}
