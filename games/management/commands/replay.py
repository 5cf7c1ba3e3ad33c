import json
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management import CommandError

from games.engine.drawing import draw_layout, draw_sheet, picture
from games.engine.record import LARGEST_RECORD, Record, read_record
from games.engine.refusals import BadRecord, RefusedMove
from games.engine.replay import Replay, deal_matches_seed, replay
from games.lib.errors import Refused
from games.lib.text import one_line
from games.management.base import SiteCommand
from games.management.files import read_file, read_lines


class Command(SiteCommand):
    help = "Replays game records, checking every move and, if there is a seed, the deal."
    needs_apps = needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", metavar="FILE", nargs="+", help="a record, or a .jsonl file with one a line")
        parser.add_argument("--json", action="store_true", help="print one line of JSON for each record")

    def handle(self, *args: Any, **options: Any) -> None:
        problems = []
        for name, saved in _saved_records(options["files"]):
            try:
                if isinstance(saved, Refused):
                    raise saved
                record = read_record(saved)
                replayed = replay(record)
                if deal_matches_seed(record) is False:
                    raise Refused("wrong_deal", "The deal or the hash does not follow from the record's seed.")
            except (RefusedMove, BadRecord, Refused) as error:
                problems.append(f"{name}: {error}")
                if options["json"]:
                    self.stdout.write(json.dumps({"error": _error(error)}))
            else:
                self.stdout.write(json.dumps(_summary(replayed)) if options["json"] else _drawn(record, replayed))
        if problems:
            raise CommandError("\n".join(problems))


def _saved_records(names: list[str]) -> Iterator[tuple[str, bytes | Refused]]:
    """Each with where it is from. A file that cannot be read does not stop the others."""
    for name in names:
        try:
            if name.lower().endswith(".jsonl"):
                yield from ((f"{name}, line {number}", line) for number, line in read_lines(name, LARGEST_RECORD))
            else:
                yield name, read_file(name, LARGEST_RECORD)
        except Refused as refusal:
            yield name, refusal


def _error(error: RefusedMove | BadRecord | Refused) -> dict[str, object]:
    if isinstance(error, RefusedMove):
        return {"move": error.number, "code": error.refusal.code}
    return {"code": error.code, "message": str(error)}


def _summary(replayed: Replay) -> dict[str, object]:
    turns = [
        {
            "seat": turn.seat,
            "sums": turn.score.sums,
            "total": turn.score.sheet.total,
            "legal_moves": len(turn.before.legal_moves()) if any(turn.before.hands) else None,
        }
        for turn in replayed.turns
    ]
    return {"turns": turns, "totals": replayed.position.totals, "finished": replayed.position.is_over}


def _drawn(record: Record, replayed: Replay) -> str:
    last_of_round = {turn.laid.round: turn.laid for turn in replayed.turns}
    parts = [
        f"Round {index + 1}\n" * (len(position.deal) > 1)
        + draw_layout(picture(record.rules, position.layout, margin=0))
        for index, position in last_of_round.items()
    ]
    for seat, (name, sheet) in enumerate(zip(record.players, replayed.position.sheets, strict=True)):
        place = f", place {replayed.places[seat]}" if replayed.places and replayed.places[seat] else ""
        if replayed.position.is_solo:
            place = f", where the top moves score {replayed.position.top_sheet.total}"
        parts.append(f"{one_line(name)}: {sheet.total} points{place}\n{draw_sheet(sheet)}")
    parts.append(f"{'Finished' if replayed.places else 'Not finished'} after {len(replayed.turns)} moves.")
    if record.seed:
        parts.append(f"The deal follows from the seed {one_line(record.seed)}.")
    return "\n\n".join(parts) + "\n"
