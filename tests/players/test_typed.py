import pytest

from games import actions
from games.inbox.parsing.commands import read_command
from games.players.typed import bare_address, contacts_in
from tournaments.views.clubs.forms import InvitationForm

JOHN = "john@example.org"


@pytest.mark.parametrize(
    ("typed", "contacts"),
    [
        (f'"Smith, John" <{JOHN}>', [JOHN]),
        (f'Ben, "Smith; John" <{JOHN}>; cleo@example.org', ["Ben", JOHN, "cleo@example.org"]),
        (f"„Smith, John“ <{JOHN}>, Ben", [JOHN, "Ben"]),
        (f'"John \\"Jack, Jr\\" Smith" <{JOHN}>', [JOHN]),
        (f"Smith, John <{JOHN}>", [JOHN]),
        (f"Ben, John <{JOHN}>", ["Ben", JOHN]),
        (f"Bem, John Smith <{JOHN}>", ["Bem", JOHN]),
        (f"'{JOHN}' <{JOHN}> Ben", [JOHN, "Ben"]),
        (f"cleo@example.org John <{JOHN}>", ["cleo@example.org", JOHN]),
        ("Ben Cleo,,Dan", ["Ben", "Cleo", "Dan"]),
        (f"John <{JOHN}", ["John", f"<{JOHN}"]),
    ],
)
def test_a_list_of_opponents(typed, contacts):
    assert [bare_address(each) for each in contacts_in(typed, {"Ben"}.__contains__)] == contacts


def test_two_addresses_are_not_taken_for_one():
    typed = f"ben@example.org, John <{JOHN}>"

    assert bare_address(typed) == typed


def test_every_way_in_takes_a_name_before_the_address(ada):
    game = actions.challenge(ada, [f'"Smith, John" <{JOHN}>'], actions.Terms())

    assert game.ordered_seats[1].invited_address == JOHN


def test_a_club_invites_those_beside_a_quoted_name_too(ada):
    form = InvitationForm(ada, {"people": f'Ben, "Smith, John" <{JOHN}>, Cleo, "Berg; Kari" <kari@example.org>'})

    assert form.is_valid()
    assert [each.contact for each in form.cleaned_data["people"]] == ["Ben", JOHN, "Cleo", "kari@example.org"]


def test_a_challenge_by_mail_takes_a_quoted_name():
    assert read_command(f'challenge Ben, "Smith, John" <{JOHN}>').argument == f'Ben "John Smith" <{JOHN}>'


@pytest.mark.parametrize(
    ("typed", "before", "name"),
    [
        ("lou, xena, Rita Roth", ["lou", "xena"], "Rita Roth"),
        ("Lou, Xena, Rita Roth", ["Lou", "Xena"], "Rita Roth"),
        ("lou, xena, Rita", ["lou", "xena"], "Rita"),
        ("Ben, Rita", ["Ben"], "Rita"),
        ("Lou,", ["Lou"], ""),
        ("lou@example.org, Rita", ["lou@example.org"], "Rita"),
        ("lou, Berg, Rita", ["lou"], "Rita Berg"),
        ("lou, von Berg, Rita", ["lou"], "Rita von Berg"),
        ("lou, Roth, Rita Maria", ["lou"], "Rita Maria Roth"),
        ("lou, Rita Roth, Jr.", ["lou"], "Rita Roth, Jr."),
    ],
)
def test_a_club_invites_the_players_before_a_named_address_too(ben, typed, before, name):
    form = InvitationForm(ben, {"people": f"{typed} <r.roth@example.org>"})

    assert form.is_valid()
    invited = [(each.contact, each.name) for each in form.cleaned_data["people"]]
    assert invited == [*((contact, "") for contact in before), ("r.roth@example.org", name)]
