"""The record of a game, in the format `zatre-record/1`."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from games.engine.decoding import decode_text
from games.engine.notation import tidy
from games.engine.outcome import RULINGS, Event, EventKind
from games.engine.position import Deal, Rules
from games.engine.refusals import BadRecord, Refusal, gettext_noop, listed
from games.engine.rule_sets import OPTION_NAMES, rules_named
from games.engine.top import SOLO

FORMAT = "zatre-record/1"
LARGEST_RECORD = 1_000_000
NO_DEAL: Deal = ()
"""Of a game at a real table, where nobody notes it."""

_WORDS = ("format", "rules", *OPTION_NAMES)


@dataclass(frozen=True)
class Record:
    rules: Rules
    players: tuple[str, ...]
    deal: Deal
    moves: tuple[str, ...]
    events: tuple[Event, ...] = ()
    seed: str | None = None
    seed_hash: str | None = None
    known_tops: tuple[str, ...] = field(default=(), compare=False)
    """A solo's first top moves, to spare the search. They are never written to a file, nor believed from one."""


def write_record(record: Record) -> dict[str, Any]:
    checkable = {"seed": record.seed, "seed_hash": record.seed_hash} if record.seed else {}
    return {
        "format": FORMAT,
        "rules": record.rules.name,
        "rules_version": record.rules.version,
        "players": list(record.players),
        **_write_options(record.rules),
        **(record.rules.write_deal(record.deal) if record.deal else {"deal_known": False}),
        "moves": list(record.moves),
        "events": [_write_event(event) for event in record.events],
        **checkable,
    }


def read_record(saved: bytes) -> Record:
    """Reads a file in any of the encodings that editors save. Raises `BadRecord`."""
    return record_from(read_json(saved))


def record_from(data: Mapping[str, Any]) -> Record:
    """Raises `BadRecord`."""
    if data.get("format") != FORMAT:
        raise BadRecord(gettext_noop("This is not a game record: its “format” must be “{format}”."), format=FORMAT)
    try:
        rules = rules_named(data.get("rules"), data, data.get("rules_version", 1))
    except Refusal as refusal:
        raise BadRecord(refusal.sentence, **refusal.facts) from None
    players = _texts(data, "players")
    if len(players) not in (SOLO, *rules.seat_counts):
        sentence = gettext_noop("This game is for {fewest} to {most} players, and the record names {count}.")
        raise BadRecord(sentence, fewest=SOLO, most=rules.seat_counts[-1], count=len(players))
    if data.get("deal_known") is False:
        if len(players) == SOLO:
            raise BadRecord(gettext_noop("A solo needs its deal, because the top moves follow from it."))
        return Record(rules, players, NO_DEAL, _texts(data, "moves"))
    deal = rules.read_deal(data, len(players))
    events = _read_events(data.get("events") or [], len(players))
    return Record(rules, players, deal, _texts(data, "moves"), events, _text(data, "seed"), _text(data, "seed_hash"))


def read_json(saved: bytes) -> dict[str, Any]:
    if len(saved) > LARGEST_RECORD:
        raise BadRecord(gettext_noop("A record is at most 1 MB."))
    text = decode_text(saved)
    if text is None:
        raise BadRecord(gettext_noop("This is not a text file."))
    if "{" not in text:
        raise BadRecord(gettext_noop("This is not a game record: it holds no JSON object."))
    try:
        # What stands around the object is a title, or the fence of a forum post.
        data, end = json.JSONDecoder().raw_decode(text, text.index("{"))
    except json.JSONDecodeError as error:
        sentence = gettext_noop("This is not a game record: the JSON breaks off at line {line}, column {column}.")
        raise BadRecord(sentence, line=error.lineno, column=error.colno) from None
    except RecursionError, ValueError:
        raise BadRecord(gettext_noop("This is not a game record: it nests too deep or has endless numbers.")) from None
    if "{" in text[end:]:
        raise BadRecord(gettext_noop("This file holds more than one record. Save each in a file of its own."))
    return {key.lower(): _word(value) if key.lower() in _WORDS else value for key, value in data.items()}


def _word(value: object) -> object:
    return tidy(value).lower() if isinstance(value, str) else value


def _text(data: Mapping[str, Any], key: str) -> str | None:
    value = data.get(key)
    return _printable(value) if isinstance(value, str) else None


def _texts(data: Mapping[str, Any], key: str) -> tuple[str, ...]:
    values = data.get(key)
    if not (isinstance(values, list) and all(isinstance(value, str) for value in values)):
        raise BadRecord(gettext_noop("“{key}” must be a list of texts."), key=key)
    return tuple(map(_printable, values))


def _printable(text: str) -> str:
    """JSON can hold half a surrogate pair, which no encoding can, and a NUL, which PostgreSQL cannot."""
    return text.encode(errors="replace").decode().replace("\0", "?")


def _write_options(rules: Rules) -> dict[str, Any]:
    chosen = rules.options()
    written = [each for each in rules.offers if each.is_always_recorded or chosen[each.name] != each.default]
    return {option.name: chosen[option.name] for option in written}


def _write_event(event: Event) -> dict[str, Any]:
    whom = {"places": list(event.places)} if event.kind in RULINGS else {"seat": event.seat}
    return {"kind": event.kind.value, **whom, "before_move": event.before_move}


def _read_events(written: object, seats: int) -> tuple[Event, ...]:
    events = [_read_event(entry, seats) for entry in (written if isinstance(written, list) else [None])]
    return tuple(sorted(events, key=lambda event: event.before_move))


def _read_event(entry: object, seats: int) -> Event:
    match entry:
        case {"kind": str(kind), "places": list(places), "before_move": int(number)} if kind in RULINGS:
            if number > 0 and len(places) == seats and all(place in (None, *range(1, seats + 1)) for place in places):
                return Event(EventKind(kind), None, number, tuple(place and int(place) for place in places))
        case {"kind": str(kind), "seat": int(seat), "before_move": int(number)} if kind not in RULINGS:
            if number > 0 and kind in list(EventKind) and 0 <= seat < seats:
                return Event(EventKind(kind), seat, number)
    sentence = gettext_noop(
        "Each of “events” needs a “before_move”, a “seat” or “places”, and a “kind” out of: {kinds}."
    )
    raise BadRecord(sentence, kinds=listed(EventKind))
