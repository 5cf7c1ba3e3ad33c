from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        # Any process may be the one that sends a mail, so each must know every notice.
        from games import hooks
        from games.notices.calendar import deadlines
        from games.notices.pacing import resend_turns
        from games.outbox.bounces import ON_RESUMING
        from games.privacy.holdings import OF_GAMES
        from games.views.study.puzzles import home_section

        ON_RESUMING.append(resend_turns)
        hooks.calendar_sources.append(deadlines)
        hooks.privacy_holdings.extend(OF_GAMES)
        hooks.home_sections.append(home_section)
