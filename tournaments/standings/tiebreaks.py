"""The tie-breaks that an organiser can choose from."""

from collections.abc import Mapping, Sequence

from games.engine.refusals import Refusal, gettext_noop, listed
from games.lib.text import one_line
from tournaments.standings.buchholz import BUCHHOLZ, BUCHHOLZ_CUT_1, SONNEBORN_BERGER
from tournaments.standings.direct_encounter import DIRECT_ENCOUNTER
from tournaments.standings.duplicate import DUPLICATE
from tournaments.standings.wins import WINS
from tournaments.standings.working import Tiebreak
from tournaments.standings.zatre_points import POINTS_AGAINST, POINTS_FOR

TIEBREAKS: Mapping[str, Tiebreak] = {
    "BH-C1": BUCHHOLZ_CUT_1,
    "BH": BUCHHOLZ,
    "SB": SONNEBORN_BERGER,
    "DE": DIRECT_ENCOUNTER,
    "WIN": WINS,
    "ZF": POINTS_FOR,
    "ZA": POINTS_AGAINST,
    "DUP": DUPLICATE,
}
DEFAULT_TIEBREAKS = ("BH-C1", "BH", "SB")


def check_tiebreaks(codes: Sequence[str]) -> None:
    if unknown := [one_line(code)[:20] for code in codes if code not in TIEBREAKS]:
        raise Refusal(
            "unknown_tiebreak",
            gettext_noop("Unknown tie-break: {unknown}. Choose from {known}."),
            unknown=listed(unknown[:10]),
            known=listed(TIEBREAKS),
        )
    if repeated := [code for code in TIEBREAKS if codes.count(code) > 1]:
        raise Refusal(
            "repeated_tiebreak", gettext_noop("Name each tie-break only once: {repeated}."), repeated=listed(repeated)
        )
