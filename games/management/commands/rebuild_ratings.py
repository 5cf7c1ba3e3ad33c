from typing import Any

from games.management.base import SiteCommand
lazy from games.history.ratings.updating import is_due, start_afresh, take_step

STEPS_A_LINE = 25


class Command(SiteCommand):
    help = "Computes all ratings and players' records again from the finished games. The site can stay up."

    def handle(self, *args: Any, **options: Any) -> None:
        games = start_afresh()
        self.stdout.write(f"Finished games: {games}")
        counted = rated = steps = 0
        while is_due():
            step = take_step()
            counted, rated, steps = counted + step.counted, rated + step.rated, steps + 1
            if steps % STEPS_A_LINE == 0:
                self.stdout.write(f"Counted {counted} of {games}, rated {rated}.")
                self.stdout.flush()
        self.stdout.write("The ratings are up to date.")
