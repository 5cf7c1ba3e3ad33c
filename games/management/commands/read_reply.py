import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from games.engine.notation import write_move
from games.inbox.parsing import LARGEST_MAIL, Reading, TooMuch, read_reply
from games.lib.errors import Refused
from games.management.base import SiteCommand
from games.management.files import read_file


class Command(SiteCommand):
    help = "Shows what the server reads in saved mails. Changes nothing."
    needs_apps = needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", metavar="FILE.eml", nargs="+")
        parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")

    def handle(self, *args: Any, **options: Any) -> None:
        problems = []
        for name in options["files"]:
            try:
                found = _found(read_reply(read_file(name, LARGEST_MAIL)))
            except (Refused, TooMuch) as error:
                problems.append(f"{name}: {error}")
                found = {"kind": "nothing", "error": str(error)}
            in_words = f"{name}: " + ", ".join(f"{key} {value}" for key, value in found.items())
            self.stdout.write(json.dumps(found) if options["json"] else in_words)
        if problems:
            raise CommandError("\n".join(problems))


def _found(reading: Reading) -> dict[str, object]:
    moves = list(map(write_move, reading.moves))
    details = {
        "move": moves[0] if moves and reading.kind == "move" else None,
        "moves": moves if reading.kind == "ambiguous" else None,
        "guess": reading.guess and write_move(reading.guess),
        "doubtful_command": reading.doubtful_command and reading.doubtful_command.name,
        "games": {game: write_move(move) for game, move in reading.game_moves},
        "command": reading.command and reading.command.name,
        "argument": reading.command and reading.command.argument,
        "chat": reading.chat,
        "bounce": reading.bounce and reading.bounce.status,
    }
    return {"kind": reading.kind.value} | {key: value for key, value in details.items() if value}
