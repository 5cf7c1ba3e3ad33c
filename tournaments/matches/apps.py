from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "tournaments.matches"

    def ready(self) -> None:
        from tournaments.matches import registration

        registration.register()
