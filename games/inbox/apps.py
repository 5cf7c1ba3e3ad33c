import pkgutil
from importlib import import_module

from django.apps import AppConfig


class InboxConfig(AppConfig):
    name = "games.inbox"

    def ready(self) -> None:
        # Importing a module registers its commands.
        package = import_module("games.inbox.commands")
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            import_module(module.name)
