"""Commands that hand over to a tool which only a checkout of the source has."""

import os
import subprocess
import sys

from django.core.management import BaseCommand

from zatre_site.environment import CHECKOUT


class CheckoutCommand(BaseCommand):
    needs_apps = False
    module: str
    own_arguments: tuple[str, ...] = ()

    def run_from_argv(self, argv: list[str]) -> None:
        if CHECKOUT is None:
            sys.exit(f"“{argv[1]}” works in a checkout of the source, not in the installed package.")
        command = [sys.executable, "-m", self.module, *self.own_arguments, *argv[2:]]
        sys.exit(subprocess.call(command, cwd=CHECKOUT, env=os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}))
