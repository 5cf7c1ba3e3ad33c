from typing import Any

from django.core.management import CommandError

from games.management.base import SiteCommand
from zatre_site.environment import CHECKOUT
lazy from zatre_site.management import catalogues


class Command(SiteCommand):
    help = "Brings the catalogues in locale/ up to date with the source, compiles them, and lists what is missing."
    needs_database = False

    def handle(self, *args: Any, **options: Any) -> None:
        if CHECKOUT is None:
            raise CommandError("“translations” works in a checkout of the source, not in the installed package.")
        texts, faults = catalogues.texts_in(CHECKOUT), []
        for language in catalogues.languages():
            catalogue = catalogues.update(catalogues.path_of(CHECKOUT, language), texts)
            faults += [f"{language}: {fault}" for fault in catalogues.faults(catalogue)]
        if faults:
            raise CommandError("\n".join(faults))
        self.stdout.write(f"All {len(texts)} texts are translated.")
