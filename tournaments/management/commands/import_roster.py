import json
import re
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from typing import Any

from django.core.management import CommandError

from games.management.base import SiteCommand
from games.management.files import read_file
lazy from games.outbox.delivery import deliver_due
lazy from tournaments.clubs import importing
lazy from tournaments.clubs.actions import Role, find_club
lazy from tournaments.clubs.importing import Remark
lazy from tournaments.files.roster import ColumnChoice, Person
lazy from tournaments.files.roster.choices import Field
lazy from tournaments.files.roster.findings import Column, Layout
lazy from tournaments.files.roster.limits import LARGEST_FILE


class Command(SiteCommand):
    help = "Invites the members in a CSV, XLSX or vCard file to a club, in the name of its first organiser."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("club", help="the club's slug, as in /clubs/SLUG/")
        parser.add_argument("file")
        parser.add_argument("--dry-run", action="store_true", help="only read the file; the club need not exist")
        parser.add_argument("--everyone", action="store_true", help="also take those who share an address or have none")
        for flag, content in (("name", "whole or first names"), ("last-name", "last names"), ("email", "addresses")):
            parser.add_argument(
                f"--{flag}-column",
                action="append",
                default=[],
                metavar="[LIST=]COLUMN",
                help=f"the column of the {content}: its letter, its title or none; in all lists, or in number LIST",
            )
        parser.add_argument("--json", action="store_true", help="print one line of JSON")

    def execute(self, *args: Any, **options: Any) -> Any:
        self.needs_database = not options["dry_run"]
        return super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        choices = [_parse_choice(field, value) for field in Field for value in options[f"{field}_column"]]
        roster = importing.read_source(read_file(options["file"], LARGEST_FILE), choices)
        people, remarks = roster.people, importing.describe_problems(roster)
        if options["everyone"]:
            people, remarks = importing.with_everyone(people, remarks)
        summary = f"Members found: {len(people)}. Nobody was invited."
        if not options["dry_run"]:
            outcome = _invite(options["club"], people)
            kept = {(each.name, each.address) for each in (*outcome.invited, *outcome.added, *outcome.known)}
            people = [person for person in people if (person.name, person.address) in kept]
            remarks = importing.in_order(remarks + outcome.remarks)
            summary = f"Invited: {len(outcome.invited)}. Members or invited before: {len(outcome.known)}."
            if outcome.added:
                summary += f" Added without an address: {len(outcome.added)}."
        if offers := sum(bool(remark.offer) for remark in remarks):
            summary += f" --everyone also takes those who share an address or have none: {offers}."
        if options["json"]:
            self.stdout.write(_as_json(people, remarks, roster.layouts))
        else:
            self.stdout.write(_as_text(people, remarks, roster.layouts, summary))
        if not people:
            raise CommandError("The file holds nobody who can be invited.")


def _parse_choice(field: Field, value: str) -> ColumnChoice:
    if match := re.fullmatch("([0-9]{1,4})=(.*)", value):
        return ColumnChoice(field, match[2], int(match[1]))
    return ColumnChoice(field, value)


def _invite(slug: str, people: list[Person]) -> importing.Outcome:
    club = find_club(slug)
    organiser = club.players(Role.ORGANISER).order_by("memberships__pk").first()
    if organiser is None:
        raise CommandError(f"{club.name} has no organiser in whose name to invite.")
    outcome = importing.invite_all(club, organiser, people)
    deliver_due()
    return outcome


def _as_json(people: list[Person], remarks: list[Remark], layouts: Sequence[Layout]) -> str:
    members = [{"name": person.name, "email": person.address or None} for person in people]
    problems = [
        {"row": remark.row, "message": f"{remark.sheet}: {remark.message}" if remark.sheet else remark.message}
        for remark in remarks
    ]
    lists = [
        {
            "sheet": layout.table.sheet or None,
            "first_row": layout.table.first_row_number,
            "last_row": layout.table.last_row_number,
            "name_columns": _serialize_columns(layout.name_columns),
            "email_columns": _serialize_columns(layout.address_columns),
        }
        for layout in layouts
    ]
    return json.dumps({"members": members, "problems": problems, "lists": lists})


def _serialize_columns(columns: Sequence[Column]) -> list[dict[str, str]]:
    return [{"letter": column.letter, "title": column.title} for column in columns]


def _as_text(people: list[Person], remarks: list[Remark], layouts: Sequence[Layout], summary: str) -> str:
    members = (f"{person.name} <{person.address}>".removesuffix("<>").strip() for person in people)
    problems = (f"Problem in {remark.place}: {remark.message}" for remark in remarks)
    return "\n".join([*members, *problems, *_describe_layouts(layouts), summary])


def _describe_layouts(layouts: Sequence[Layout]) -> Iterator[str]:
    for number, layout in enumerate(layouts, 1):
        table = layout.table
        rows = f"{table.sheet}, rows {table.first_row_number}-{table.last_row_number}".removeprefix(", ")
        names = " + ".join(column.label for column in layout.name_columns) or "none"
        addresses = ", ".join(column.label for column in layout.address_columns) or "none"
        yield f"List {number} ({rows}): name column {names}; email column {addresses}."
