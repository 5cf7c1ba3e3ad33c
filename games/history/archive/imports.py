"""Taking in a game that was played elsewhere, and giving it back."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from hashlib import sha256
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.dateparse import parse_date
from django.utils.translation import gettext as _

from games import hooks
from games.engine.endings import Ending, ending_of
from games.engine.notation import move_in, read_move, write_move
from games.engine.notes import Paper, read_paper
from games.engine.position import Rules
from games.engine.proofreading import Difference, proofread
from games.engine.record import NO_DEAL, Record, read_json, record_from, write_record
from games.engine.refusals import RefusedMove
from games.engine.replay import Replay, deal_matches_seed, replay
from games.engine.undealt import PASS, infer_length, is_pass
from games.history.archive.models import ImportedGame, ImportFiling
from games.history.archive.shelves import file_import, name_key, player_shelf
from games.lib.errors import Forbidden, NotFound, Refused, refusals_worded
from games.lib.limits.rates import HOUR, Rate
from games.lib.text import one_line
from games.players.models import Player
from games.visibility import LARGEST_ID

LONGEST_NAME = 80
LONGEST_SEED = 200
MOST_MOVES = 400
MOST_EVENTS = 100
MOST_IMPORTS = 2000
CELLS_OF_A_TURN = 2
"""At most, in both games. An opening covers more."""
FIRST_DAY = date(1970, 1, 1)
TRIES = Rate("import", 100, HOUR)


Then = Callable[[ImportedGame], None]
"""Called in the transaction that keeps the game. If it refuses, nothing is kept."""


def import_record(
    uploader: Player, saved: bytes, played_on: date | None, today: date, *, then: Then | None = None
) -> ImportedGame:
    """Without a date, the game has the record's, or else today's."""
    _check_allowed(uploader)
    with refusals_worded():
        data = read_json(saved)
        record = record_from(data)
    return _keep(uploader, record, played_on or _date_in(data) or today, today, then=then)


def import_notes(
    uploader: Player,
    rules: Rules,
    players: Sequence[str],
    notes: str,
    played_on: date,
    today: date,
    *,
    is_length_known: bool = False,
    then: Then | None = None,
) -> ImportedGame:
    """Unless `is_length_known`, moves that complete a short game are one, whatever the length of `rules`."""
    _check_allowed(uploader)
    if len(players) not in rules.seat_counts:
        sentence = _("This game is for {fewest} to {most} players, and you name {count}. Put commas between them.")
        counts = {"fewest": rules.seat_counts[0], "most": rules.seat_counts[-1], "count": len(players)}
        raise Refused("bad_players", sentence.format(**counts))
    names = _names(players)
    with refusals_worded():
        paper = read_paper(notes, names)
    moves = tuple(note.text for note in paper.notes)
    record = Record(rules if is_length_known else infer_length(rules, len(names), moves), names, NO_DEAL, moves)
    return _keep(uploader, record, played_on, today, paper, then)


def amend_import(game: ImportedGame, players: Sequence[str], played_on: date) -> None:
    game.written, game.players = game.written | {"players": list(players)}, list(players)
    game.played_on = played_on
    game.save(update_fields=["written", "players", "played_on"])
    ImportFiling.objects.filter(game=game).delete()
    file_import(game)


def visible_imports(viewer: Player | None) -> QuerySet[ImportedGame]:
    return ImportedGame.objects.filter(*(~is_kept_from(viewer) for is_kept_from in hooks.import_screens))


def find_import(game_id: int, viewer: Player | None = None) -> ImportedGame:
    game = visible_imports(viewer).select_related("uploader").filter(pk=min(game_id, LARGEST_ID)).first()
    if game is None:
        raise NotFound("not_found", _("There is no imported game {id}.").format(id=game_id))
    return game


def twin_of(game: ImportedGame, viewer: Player | None) -> ImportedGame | None:
    """The same record under another date, or from another uploader."""
    shelf = ImportFiling.objects.filter(shelf=player_shelf(*map(name_key, game.players[:2])))
    others = visible_imports(viewer).filter(pk__in=shelf.values("game")).exclude(pk=game.pk)
    return others.filter(written=game.written).select_related("uploader").order_by("pk").first()


def delete_import(game_id: int, player: Player) -> None:
    game = find_import(game_id, player)
    if game.uploader_id != player.pk:
        raise Forbidden("not_uploader", _("Only the player who imported a game can delete it."))
    game.delete()


def published_import(game: ImportedGame) -> dict[str, Any]:
    return {**game.written, "places": game.places, "totals": game.totals, "imported": True, "date": str(game.played_on)}


def check_day(played_on: date, today: date) -> None:
    # It is tomorrow already in some time zones.
    if not FIRST_DAY <= played_on <= today + timedelta(days=1):
        sentence = _("A game's date must be between {first} and today, and {date} is not.")
        raise Refused("bad_date", sentence.format(first=FIRST_DAY, date=played_on))


def _check_allowed(uploader: Player) -> None:
    if not TRIES.allows(uploader.pk):
        raise TRIES.refusal(
            uploader.pk, _("You can try {limit} imports an hour. Come back later.").format(limit=TRIES.most)
        )
    if ImportedGame.objects.filter(uploader=uploader).count() >= MOST_IMPORTS:
        sentence = _("You can keep {limit} imported games. Delete one to make room.")
        raise Refused("too_many_imports", sentence.format(limit=MOST_IMPORTS))


def _date_in(data: Mapping[str, Any]) -> date | None:
    written = data.get("date") or data.get("ended")
    try:
        if written is None or (day := parse_date(str(written)[:10])) is not None:
            return written and day
    except ValueError:
        pass
    sentence = _("The record's date, “{date}”, is not a day like 2026-03-31. Give the date in the form.")
    raise Refused("bad_date", sentence.format(date=one_line(str(written)[:40])))


def _keep(
    uploader: Player, record: Record, played_on: date, today: date, paper: Paper | None = None, then: Then | None = None
) -> ImportedGame:
    check_day(played_on, today)
    record = replace(record, players=_names(record.players))
    played = _checked(record, paper)
    events = tuple(event for event in record.events if event.before_move <= played.position.turn)
    moves = tuple(PASS if is_pass(text) else write_move(read_move(text)) for text in record.moves)
    written = write_record(replace(record, moves=moves, events=events))
    facts = {
        "written": written,
        "rules_name": record.rules.name,
        "players": record.players,
        "totals": played.position.totals,
        "places": played.places or [None] * len(record.players),
        "ending": ending_of(record.players, events) if played.places else Ending.UNFINISHED,
        "played_on": played_on,
    }
    digest = sha256(f"{played_on} {json.dumps(written)}".encode()).hexdigest()
    with transaction.atomic():
        game, is_new = ImportedGame.objects.get_or_create(uploader=uploader, digest=digest, defaults=facts)
        game.is_repeat = not is_new
        if is_new:
            file_import(game)
        if then:
            then(game)
    return game


def _names(players: Sequence[str]) -> tuple[str, ...]:
    names = tuple(map(one_line, players))
    if not all(0 < len(name) <= LONGEST_NAME for name in names):
        raise Refused(
            "bad_players", _("Each player needs a name of 1 to {limit} characters.").format(limit=LONGEST_NAME)
        )
    if len(set(map(name_key, names))) < len(names):
        raise Refused("bad_players", _("Two players have the same name. Add an initial to tell them apart."))
    return names


def _with_title(sentence: str, paper: Paper, line: int) -> str:
    """An opening that was mistyped past recognition leaves the second move to be refused in its place."""
    first = paper.notes[0]
    is_later_turn = is_pass(first.text) or 0 < len(move_in(first.text) or ()) <= CELLS_OF_A_TURN
    if paper.title is None or line != first.line or not is_later_turn:
        return sentence
    doubt = _("Line {line}, “{text}”, was taken for a title. If it is the opening, correct it. Otherwise: {refusal}")
    return doubt.format(line=paper.title.line, text=paper.title.text[:60], refusal=sentence)


def _checked(record: Record, paper: Paper | None) -> Replay:
    if len(record.moves) > MOST_MOVES or len(record.events) > MOST_EVENTS:
        sentence = _("An imported game has at most {moves} moves and {events} events.")
        raise Refused("bad_record", sentence.format(moves=MOST_MOVES, events=MOST_EVENTS))
    try:
        if paper:
            proofread(paper, record.rules, record.players)
        played = replay(record)
    except Difference as difference:
        assert paper is not None
        raise Refused(difference.code, _with_title(difference.worded(_), paper, difference.line)) from None
    except RefusedMove as refused:
        facts = {"number": refused.number, "reason": refused.refusal.worded(_)}
        if paper:
            line = paper.notes[refused.number - 1].line
            sentence = _with_title(_("Move {number}, on line {line}: {reason}").format(line=line, **facts), paper, line)
        else:
            sentence = _("Move {number}: {reason}").format(**facts)
        raise Refused(refused.refusal.code, sentence) from None
    if not (record.moves or played.places):
        raise Refused("bad_record", _("This record has no moves and no result, so there is nothing to import."))
    if len(record.seed or "") > LONGEST_SEED or deal_matches_seed(record) is False:
        raise Refused("wrong_deal", _("The deal or the hash does not follow from the record's seed."))
    return played
