from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from games.management.base import SiteCommand
lazy from games.players.accounts import owner_of, player_named


class Command(SiteCommand):
    help = "Lets a player use the status page, the metrics and the admin, and sends them chat reports."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the player's name or verified address")
        parser.add_argument("--revoke", action="store_true", help="take that away again")

    def handle(self, *args: Any, **options: Any) -> None:
        player = player_named(options["name"]) or owner_of(options["name"])
        if player is None or player.is_bot:
            raise CommandError(f"No person has the name or address “{options['name']}”. add_player makes an account.")
        player.is_staff = not options["revoke"]
        player.save(update_fields=["is_staff"])
        if player.is_staff:
            self.stdout.write(f"{player} is staff, and can open {settings.SITE_URL}/status/.")
        else:
            self.stdout.write(f"{player} is not staff.")
