from importlib import import_module

from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "games.history.ratings"

    def ready(self) -> None:
        import_module("games.history.ratings.receivers")
