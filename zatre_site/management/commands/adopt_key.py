from typing import Any

from games.management.base import SiteCommand
lazy from zatre_site.serving.keys.agreement import adopt_key


class Command(SiteCommand):
    help = "Makes this machine's secret key the site's. A new key logs everyone out."

    def handle(self, *args: Any, **options: Any) -> None:
        adopt_key()
        self.stdout.write("This key is now the site's. Restart every process with it.")
