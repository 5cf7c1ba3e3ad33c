import json
from argparse import ArgumentParser
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

from games.engine.refusals import Refusal, listed
from games.lib.errors import Refused
from games.management.base import SiteCommand
from tournaments.management.reports import in_columns, read_report
from tournaments.standings import DEFAULT_TIEBREAKS, Standing, check_tiebreaks, standings, write_points

_NEED_SHEETS = ("ZF", "ZA", "DUP")


class Command(SiteCommand):
    help = "Ranks the players in a tournament report file (TRF)."
    needs_apps = needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE.trf")
        parser.add_argument("--json", action="store_true", help="print the standings as JSON")
        parser.add_argument(
            "--tiebreaks",
            help="any of BH-C1, BH, SB, DE and WIN, in order "
            f"(default: those of a file that this site wrote, or else {','.join(DEFAULT_TIEBREAKS)})",
        )
        parser.add_argument("--round-robin", action="store_true", help="for a round robin whose file does not say so")

    def handle(self, *args: Any, **options: Any) -> None:
        typed = options["tiebreaks"]
        report = read_report(options["file"])
        wanted = _codes(",".join(report.tiebreaks or DEFAULT_TIEBREAKS) if typed is None else typed)
        if typed and (impossible := [code for code in wanted if code in _NEED_SHEETS]):
            raise Refused("no_zatre_points", f"A TRF file holds no Zatre points, so leave out {listed(impossible)}.")
        codes = list(takewhile(lambda code: code not in _NEED_SHEETS, wanted))
        is_round_robin = report.is_round_robin or options["round_robin"]
        table = standings(report.entrants, codes, rounds=report.rounds, is_round_robin=is_round_robin)
        if codes != wanted:
            table = _with_ties_broken(table, report.stated_ranks)
        if options["json"]:
            self.stdout.write(json.dumps({"standings": [_summary(standing) for standing in table]}))
        else:
            self.stdout.write(_drawn(table, codes))


def _codes(typed: str) -> list[str]:
    """FIDE writes both BH-C1 and BH/C1."""
    codes = typed.upper().replace("/", "-").replace(",", " ").split()
    try:
        check_tiebreaks(codes)
    except Refusal as refusal:
        raise Refused(refusal.code, str(refusal)) from None
    return codes


def _with_ties_broken(table: Sequence[Standing], stated: Mapping[int, int]) -> list[Standing]:
    """What Zatre points decided is known only from the file's own ranks."""

    def place(standing: Standing) -> tuple[int, int]:
        return standing.rank, stated.get(standing.entrant.number, 0)

    places = sorted(map(place, table))
    return [replace(each, rank=bisect_left(places, place(each)) + 1) for each in sorted(table, key=place)]


def _summary(standing: Standing) -> dict[str, object]:
    return {
        "number": standing.entrant.number,
        "name": standing.entrant.name,
        "points": float(standing.points),
        "tiebreaks": {code: float(value) for code, value in standing.tiebreaks.items()},
        "rank": standing.rank,
    }


def _drawn(table: Sequence[Standing], codes: Sequence[str]) -> str:
    rows = [
        (row.rank, row.entrant.number, row.entrant.name, *map(write_points, (row.points, *row.tiebreaks.values())))
        for row in table
    ]
    return in_columns([("Rank", "No.", "Name", "Points", *codes), *rows], names={2})
