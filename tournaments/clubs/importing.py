"""From a roster's file to invitations, with a sentence for each thing that goes wrong."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.lib.errors import Conflict, Refused
from games.players.guests import addressee
from games.players.models import Player
from tournaments.clubs import roll
from tournaments.clubs.actions import Role, check_organiser
from tournaments.clubs.invitations import Invitee, check_membership, declined_sentence, invite
from tournaments.clubs.matching import UNATTENDED, MatchPolicy, PossibleDuplicateError, is_same_name
from tournaments.clubs.offline import add_offline_member
from tournaments.files.roster import (
    ColumnChoice,
    Fault,
    Person,
    Problem,
    Roster,
    Unreadable,
    limits,
    read_roster,
    read_sheets,
)
from tournaments.files.roster.findings import Sheet
from tournaments.models import Club

_SENTENCES = {
    Fault.NO_ADDRESS: gettext_lazy("“{text}” has no e-mail address."),
    Fault.BAD_ADDRESS: gettext_lazy("“{text}” is not an e-mail address."),
    Fault.DUPLICATE: gettext_lazy("{text} is listed before ({first}), and gets one invitation."),
    Fault.SHARED_ADDRESS: gettext_lazy("{text} has the same address as someone listed before ({first})."),
    Fault.SAME_NAME: gettext_lazy(
        "“{text}” has no e-mail address, and the same name as someone else ({first}). "
        "For a namesake, add something to the name."
    ),
    Fault.DAMAGED_CARD: gettext_lazy("This card is damaged or incomplete, and is left out. Export the contacts again."),
    Fault.UNREAD_ADDRESS: gettext_lazy("{text} is in the file, but is not taken as anyone's address."),
    Fault.UNREAD_PARTNER: gettext_lazy(
        "“{text}” is listed as a partner, and is left out. If they are a member, add them by hand."
    ),
    Fault.HEADING: gettext_lazy("“{text}” looks like a heading, and is left out. If it is a member, add them by hand."),
    Fault.DOUBTFUL_NAME: gettext_lazy("Check the name “{text}”: it may be incomplete, misspelt or two people's."),
    Fault.AMBIGUOUS_COLUMN: gettext_lazy("Which columns hold the members' names? Check this choice: {text}"),
    Fault.UNREAD_LIST: gettext_lazy(
        "The list that starts with “{text}” is left out. To import it, choose its columns."
    ),
    Fault.HIDDEN_SHEET: gettext_lazy("The sheet “{text}” is hidden, and is left out. To import it, unhide it."),
    Fault.NOBODY: gettext_lazy("The file lists nobody. It needs a row for each member, with their e-mail address."),
    Fault.TOO_LARGE: gettext_lazy(
        "The file is too large: the limit is {megabytes} MB, or {unpacked} MB unpacked. Save the list alone as CSV."
    ),
    Fault.TOO_LONG: gettext_lazy("The list is too long: the limit is {people} people in {rows} rows. Split it."),
    Fault.TOO_WIDE: gettext_lazy("A sheet has an address beyond its first {columns} columns. Delete some columns."),
    Fault.TOO_MANY_LISTS: gettext_lazy("The file holds more than {lists} lists. Split it."),
    Fault.UNKNOWN_COLUMN: gettext_lazy("There is no column “{text}”. Name a column by its letter or its title."),
    Fault.OLD_EXCEL: gettext_lazy(
        "This is an old Office file (such as .xls), or one with a password. "
        "In Excel, choose Save As, and then .xlsx or CSV without a password."
    ),
    Fault.OPEN_DOCUMENT: gettext_lazy(
        "This is an OpenDocument file (such as .ods). In LibreOffice, choose Save As, and then .xlsx or CSV."
    ),
    Fault.PDF: gettext_lazy("This is a PDF. Open the list that it was made from, and save that as .xlsx or CSV."),
    Fault.OTHER_FORMAT: gettext_lazy(
        "This is not a CSV, XLSX or vCard file. Open it in its own program, and save or export it as .xlsx or CSV."
    ),
    Fault.DAMAGED: gettext_lazy("The file is damaged or incomplete. Save it again as .xlsx or CSV."),
}
LIMITS = {
    "megabytes": limits.LARGEST_FILE // limits.MEGABYTE,
    "unpacked": limits.LARGEST_UNPACKED // limits.MEGABYTE,
    "people": limits.MOST_PEOPLE,
    "rows": limits.MOST_ROWS,
    "columns": limits.MOST_COLUMNS,
    "lists": limits.MAX_LISTS,
}
_LONGEST_QUOTE = limits.LONGEST_ADDRESS


@dataclass(frozen=True)
class Remark:
    row: int
    sheet: str
    message: str
    offer: Person | None = None
    """Who can be a member all the same, if the organiser says so."""

    @property
    def place(self) -> str:
        return _place(self.row, self.sheet)


@dataclass(frozen=True)
class Outcome:
    invited: list[Person] = field(default_factory=list)
    known: list[Person] = field(default_factory=list)
    """Members, and those who were invited before."""
    remarks: list[Remark] = field(default_factory=list)
    added: list[Person] = field(default_factory=list)
    """Without an address, and so members at once."""


def read_source(source: bytes | Sequence[Sheet], choices: Sequence[ColumnChoice] = ()) -> Roster:
    """Read a file, or the sheets of an earlier roster. Raises `Refused`."""
    try:
        return read_roster(source, choices) if isinstance(source, bytes) else read_sheets(source, choices)
    except Unreadable as error:
        message = _SENTENCES[error.fault].format(text=error.text[:_LONGEST_QUOTE], **LIMITS)
        raise Refused("unreadable_roster", message) from None


def describe_problems(roster: Roster) -> list[Remark]:
    return [_remark(problem) for problem in roster.problems]


def with_everyone(people: list[Person], remarks: list[Remark]) -> tuple[list[Person], list[Remark]]:
    """As if every offer had been ticked."""
    everyone = [*people, *(remark.offer for remark in remarks if remark.offer)]
    return in_order(everyone), [remark for remark in remarks if not remark.offer]


def in_order[Placed: (Person, Remark)](found: Iterable[Placed]) -> list[Placed]:
    return sorted(found, key=lambda each: (each.sheet, each.row))


def with_holders_first(
    people: Iterable[Person], find_player: Callable[[Person], Player | None] = roll.namesake_at_address
) -> list[Person]:
    """A list may name a couple in either order. Whoever has the address already keeps it, and the other shares it.

    A preview passes its own `find_player`, because it must not tell who has an account.
    """
    people = list(people)
    holders = {
        person.address: person
        for person in people
        if person.is_sharing and (player := find_player(person)) and player == addressee(person.address)
    }
    return [
        replace(person, is_sharing=person != holders[person.address]) if person.address in holders else person
        for person in people
    ]


def mark_sharers(invitees: Iterable[Invitee]) -> list[Invitee]:
    """Of several typed names at one address, all but one share it, as in a roster."""
    invitees = list(invitees)
    first_names = {each.contact: each.name for each in reversed(invitees) if each.name}
    people = [
        Person(each.name, each.contact, 0, is_sharing=not is_same_name(each.name, first_names.get(each.contact, "")))
        for each in invitees
        if each.name or each.contact not in first_names
    ]
    return [Invitee(person.address, person.name, person.is_sharing) for person in with_holders_first(people)]


def admit(club: Club, organiser: Player, person: Person, policy: MatchPolicy = UNATTENDED) -> bool:
    """Invites a person, or adds one who has no address. False for someone who is a member or invited already.

    `policy.before` is the start of the import: its own rows with one name and two addresses are two people.
    """
    try:
        if person.address:
            invitee = Invitee(person.address, person.name, person.is_sharing)
            return invite(club, organiser, invitee, policy)
        add_offline_member(club, organiser, person.name)
    except PossibleDuplicateError as error:
        if person.address:
            raise Conflict(error.code, get_duplicate_message(error)) from None
        # Whatever their kind of account: they may have got an address since the list was written.
        return not check_membership(club, error.question.options[0][0].player, person.name)
    return True


def get_duplicate_message(error: PossibleDuplicateError) -> str:
    advice = _("Type them under “Invite people”, where you can say whether it is the same person.")
    return f"{error.message} {advice}"


def not_asked_sentence(person: Person, role: str) -> str:
    name = person.name if person.needs_a_tick else person.address
    if role == Role.DECLINED:
        return declined_sentence(name)
    return _("{name} is banned from the club. Lift the ban first.").format(name=name)


def invite_all(club: Club, organiser: Player, people: Iterable[Person]) -> Outcome:
    """One transaction a person, so that a long list holds up no move, and can simply be imported again."""
    check_organiser(club, organiser)
    outcome, policy = Outcome(), MatchPolicy(before=timezone.now())
    for person in with_holders_first(people):
        try:
            is_new = admit(club, organiser, person, policy)
        except Refused as refusal:
            outcome.remarks.append(Remark(person.row, person.sheet, refusal.message))
        else:
            new = outcome.invited if person.address else outcome.added
            (new if is_new else outcome.known).append(person)
    return outcome


def _remark(problem: Problem) -> Remark:
    text = problem.text if len(problem.text) <= _LONGEST_QUOTE else f"{problem.text[:_LONGEST_QUOTE]}…"
    first = _place(problem.first.row, problem.first.sheet) if problem.first else ""
    return Remark(problem.row, problem.sheet, _SENTENCES[problem.fault].format(text=text, first=first), problem.offer)


def _place(row: int, sheet: str) -> str:
    return (_("{sheet}, row {row}") if sheet else _("row {row}")).format(sheet=sheet, row=row)
