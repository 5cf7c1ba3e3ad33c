from django.apps import AppConfig


class PlayersConfig(AppConfig):
    name = "games.players"

    def ready(self) -> None:
        # A worker serves no page, and must know the account mails all the same.
        from games.players import adapter, alerts, consent, moving_out  # noqa: F401
