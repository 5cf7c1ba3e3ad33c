import json
from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from games.management.base import SiteCommand
lazy from games.players.accounts import add_player, set_language
lazy from games.players.tokens import issue_token


class Command(SiteCommand):
    help = "Makes an account with a verified address, and prints a token for the API."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the player's unique name")
        parser.add_argument("email")
        parser.add_argument("--language", choices=dict(settings.LANGUAGES), default="en")
        parser.add_argument("--shared", action="store_true", help="allow another player's address, whose reader agrees")
        parser.add_argument("--json", action="store_true", help="print one line of JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        player = add_player(options["name"], options["email"], may_share=options["shared"])
        set_language(player, options["language"])
        token = issue_token(player, "add_player")
        if options["json"]:
            self.stdout.write(json.dumps({"name": player.username, "email": player.email, "token": token}))
        else:
            self.stdout.write(f"Added {player.username} <{player.email}>, who can log in with a code sent by mail.")
            self.stdout.write(f"API token: {token}")
