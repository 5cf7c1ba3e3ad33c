import json
from argparse import ArgumentParser
from typing import Any

from games.engine.refusals import listed
from games.lib.errors import Refused
from games.management.base import SiteCommand
from tournaments.entrants import MOST_ENTRIES, Outcome
from tournaments.files.trf import Report
from tournaments.management.reports import in_columns, read_report
from tournaments.pairing import NoLegalPairing, Pairing, pair_swiss
from tournaments.standings import write_points


class Command(SiteCommand):
    help = "Pairs the next round of a tournament report file (TRF) by FIDE's Dutch system."
    needs_apps = needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE.trf")
        parser.add_argument("--json", action="store_true", help="print the pairs as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        report = read_report(options["file"])
        round = len(report.entrants[0].results) + 1
        if obstacle := _obstacle(report, round):
            raise Refused("cannot_pair", f"{options['file']}: {obstacle}")
        try:
            pairing = pair_swiss(
                report.entrants,
                # A file that plans no number of rounds does not get the rules for the last one.
                rounds=report.rounds or round + 1,
                sitting_out=report.sitting_out,
                top_starts=report.top_starts,
                relax=False,
            )
        except NoLegalPairing as refusal:
            raise Refused("no_legal_pairing", f"{options['file']}: {refusal}") from None
        if options["json"]:
            self.stdout.write(json.dumps({"pairs": pairing.tables, "bye": next(iter(pairing.byes), None)}))
        else:
            self.stdout.write(_drawn(report, round, pairing))


def _obstacle(report: Report, round: int) -> str | None:
    if len(report.entrants) > MOST_ENTRIES:
        return f"This command pairs up to {MOST_ENTRIES} players, and the file has {len(report.entrants)}."
    if report.is_round_robin:
        return "The file is of a round robin, and this command pairs Swiss tournaments."
    if report.other_pairing_rules:
        return (
            f"The file asks for more than the plain Dutch system, in its lines {listed(report.other_pairing_rules)}. "
            "Remove them to pair without acceleration, forbidden pairs or teams."
        )
    if playing := [e.number for e in report.entrants if any(r.outcome is Outcome.PENDING for r in e.results)]:
        return f"Results are missing for players {listed(playing)}."
    if report.rounds and round > report.rounds:
        return f"All {report.rounds} rounds have been paired. For one more, raise the number after XXR or 142."
    return None


def _drawn(report: Report, round: int, pairing: Pairing) -> str:
    named = {each.number: f"{each.number} {each.name} ({write_points(each.points)})" for each in report.entrants}
    rows = [(table, named[first], named[second]) for table, (first, second) in enumerate(pairing.tables, 1)]
    lines = [f"Round {round}", in_columns([("Table", "Starts", "Opponent"), *rows], names={1, 2})]
    lines += [f"Bye: {named[number]}" for number in pairing.byes]
    lines += [f"Sits out: {named[number]}" for number in report.sitting_out]
    return "\n".join(lines)
