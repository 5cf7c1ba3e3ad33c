"""Runs a command through the entry point, then prints what the process has imported and registered as JSON.

Usage: python -m tests.startup.probe {modules,registrations} COMMAND [ARGUMENT…]
"""

import json
import pkgutil
import sys
from importlib import import_module

from zatre_site import cli

SIGNAL_MODULES = (
    "tournaments.signals",
    "tournaments.clubs.signals",
    "allauth.account.signals",
    "django.contrib.auth.signals",
)


def is_detached(module_name):
    package, _, name = module_name.rpartition(".")
    return package.startswith(cli.OUR_APPS) and name not in vars(sys.modules[package])


def list_registrations():
    from django.db.models import signals
    from django.dispatch import Signal

    from games import hooks
    from games.outbox.bounces import ON_RESUMING
    from games.outbox.notices import NOTICES

    signal_modules = [signals, hooks, *map(import_module, SIGNAL_MODULES)]
    return {
        # `check_mail` sends "loop_check" itself and never queues it.
        "notices": sorted(NOTICES.keys() - {"loop_check"}),
        # A package whose import failed and was repeated lacks the submodules of the first attempt.
        "detached_modules": [name for name in list(sys.modules) if is_detached(name)],
        "hooks": {name: len(value) for name, value in vars(hooks).items() if isinstance(value, list)},
        "on_resuming": len(ON_RESUMING),
        "receivers": {
            f"{module.__name__}.{name}": len(value.receivers)
            for module in signal_modules
            for name, value in vars(module).items()
            if isinstance(value, Signal)
        },
    }


def import_all_modules():
    # First, as in a web process: `allauth.account.stages` has a circular import unless the views precede it.
    import_module("zatre_site.urls")
    for package in map(import_module, cli.OUR_APPS):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            # Importing `wsgi` starts the heartbeat.
            if module.name != "zatre_site.wsgi" and ".migrations" not in module.name:
                import_module(module.name)


def print_registrations(*_arguments, **_options):
    """Replaces the command's `execute`, so it sees the process as the command would."""
    at_start = list_registrations()
    import_all_modules()
    print(json.dumps({"at_start": at_start, "complete": list_registrations()}))


if __name__ == "__main__":
    if sys.argv.pop(1) == "registrations":
        app = cli.find_own_commands()[sys.argv[1]]
        import_module(f"{app}.management.commands.{sys.argv[1]}").Command.execute = print_registrations
        cli.main()
    else:
        cli.main()
        print(json.dumps(sorted(sys.modules)))
