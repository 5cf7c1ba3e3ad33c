"""Everyone meets everyone twice, and starts one of the two games."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.formats.round_robin import RoundRobin


class DoubleRoundRobin(RoundRobin):
    name = "double_round_robin"
    title = gettext_noop("All play all, twice")
    hint = ""
    meetings = 2

    def describe(self, game: str, table_size: int) -> str:
        return _("{game}, all play all twice. Each player starts one of the two games.").format(game=game)
