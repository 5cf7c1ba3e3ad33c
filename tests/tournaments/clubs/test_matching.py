"""Every way of adding someone looks for them first."""

import html
import re

import pytest

from games.players.accounts import add_player, owner_of
from games.players.models import Player
from games.players.tokens import issue_token
from tests.mailing import answer, collect, only
from tournaments import actions as tournaments
from tournaments.actions.merging import accept_invitation
from tournaments.clubs import actions as clubs
from tournaments.clubs import importing
from tournaments.clubs.invitations import Invitee, invite
from tournaments.clubs.matching import CandidateIndex, MatchPolicy, Question, split_name
from tournaments.clubs.offline import add_offline_member
from tournaments.clubs.preview import preview_of
from tournaments.models import MEMBERS
from tournaments.views.clubs.forms import InvitationForm

ADDRESS = "gs1952@example.org"


@pytest.fixture
def organiser(client, ada):
    client.force_login(ada)
    return client


@pytest.fixture
def evening(club, ada):
    tournament = tournaments.open_tournament(club, ada, tournaments.Plan("Evening", 2, venue="table"))
    collect()
    return tournament


def post_and_choose(client, path, data, option):
    """Submit `data`, expect one question, and submit again with the option whose label contains `option`."""
    page = client.post(path, data)
    options = re.findall(r'name="(same_as_\w+)" value="(\w+)"> ([^<]*)', page.text)
    ((key, value),) = [(key, value) for key, value, label in options if option in html.unescape(label)]
    assert page.status_code == 409
    assert client.post(path, data | {key: value}).status_code == 302


def add_at_desk(client, evening, name, option):
    post_and_choose(client, f"/tournaments/{evening.pk}/desk/1/pair/", {"newcomer": name}, option)


def add_member_with_account(club, name="Gerda Schäfer"):
    player = add_player("gerda52", ADDRESS)
    Player.objects.filter(pk=player.pk).update(display_name=name)
    club.memberships.create(player=player, role="member")
    return player


def get_member_handles(club):
    return sorted(club.players(*MEMBERS).values_list("username", flat=True))


@pytest.mark.parametrize(
    ("stored", "typed", "is_equal", "is_similar"),
    [
        ("Gerda Schäfer", "GERDA SCHAEFER", True, True),
        ("Gerda Schäfer", "Schafer, Gerda", True, True),
        ("Gerda Schäfer", "Dr. Gerda Scha\u0308fer", True, True),
        ("Jürgen Groß", "gross juergen", True, True),
        ("Bjørn Ås", "Bjoern Aas", True, True),
        ("Anna-Lena Berg", "Anna Lena Berg", True, True),
        ("Gerda Schäfer", "Gerda", False, True),
        ("Gerda Schäfer", "G. Schäfer", False, True),
        ("Gerda Schäfer", "Gerda Maria Schäfer", False, True),
        ("Gerda Meier", "Gerda Meyer", False, True),
        ("Gerda Schäfer", "Hans Schäfer", False, False),
        ("Gerda Schäfer", "Gerda Berg", False, False),
    ],
)
def test_names_are_compared_as_people_write_them(club, ada, stored, typed, is_equal, is_similar):
    add_offline_member(club, ada, stored)
    index, words = CandidateIndex(club, ada), split_name(typed)

    assert (bool(index.find_equal(words)), bool(index.find_similar(words))) == (is_equal, is_similar)


def test_a_member_typed_as_a_newcomer_is_ticked(club, organiser, evening):
    gerda = add_member_with_account(club)

    add_at_desk(organiser, evening, "Schaefer, Gerda", "gerda52")

    assert (get_member_handles(club), evening.entries.get().player) == (["Ada", "gerda52"], gerda)


def test_a_namesake_can_be_added(club, ada, organiser):
    add_offline_member(club, ada, "Willi Alt")

    post_and_choose(organiser, f"/clubs/{club.slug}/offline/", {"name": "Willi Alt"}, "Someone else")
    post_and_choose(organiser, f"/clubs/{club.slug}/invite/", {"people": f"Willi Alt <{ADDRESS}>"}, "Someone else")
    answer(only(collect(), "invitation"), "accept")

    assert get_member_handles(club) == ["Ada", "WilliAlt", "WilliAlt2", "WilliAlt3"]


def test_an_invited_person_who_plays_before_answering_has_one_account(club, ada, organiser, evening):
    invite(club, ada, Invitee(ADDRESS, "Gerda Schäfer"))
    invitation = only(collect(), "invitation")

    add_at_desk(organiser, evening, "Gerda Schäfer", ADDRESS)
    mails = answer(invitation, "accept")

    assert (get_member_handles(club), evening.entries.get().player) == (["Ada", "GerdaSchäfer"], owner_of(ADDRESS))
    assert "You play as GerdaSchäfer," in only(mails, "welcome").text
    assert not any("Did you play as" in mail.text for mail in mails)


@pytest.mark.parametrize("typed", ["Alt, Willi <willi.alt48@example.org>", "willi.alt48@example.org"])
def test_a_member_without_an_address_who_is_invited_keeps_their_results(club, ada, organiser, evening, typed):
    tournaments.enter_member(evening.pk, ada, add_offline_member(club, ada, "Willi Alt").username)

    post_and_choose(organiser, f"/clubs/{club.slug}/invite/", {"people": typed}, "without an address")
    organiser.logout()
    path = re.search(r"/clubs/\S+/invitation/\S+/", only(collect(), "invitation").text)[0]
    organiser.post(path, {"answer": "accept"})

    assert get_member_handles(club) == ["Ada", "WilliAlt"]
    assert evening.entries.get().player == owner_of("willi.alt48@example.org")


def test_an_invitee_with_an_account_is_asked_after_joining(club, ada, ben, organiser, evening):
    invite(club, ada, Invitee(ben.email, "Benno Berg"))
    invitation = only(collect(), "invitation")
    add_at_desk(organiser, evening, "Benno Berg", ben.email)

    request = only(answer(invitation, "accept"), "club")
    assert evening.entries.get().player != ben

    answer(request, "accept")
    assert (evening.entries.get().player, get_member_handles(club)) == (ben, ["Ada", "Ben"])


@pytest.mark.parametrize("has_account", [False, True])
def test_a_typed_couple_keeps_both_people(club, organiser, has_account):
    if has_account:
        add_player("Erika", ADDRESS)

    organiser.post(f"/clubs/{club.slug}/invite/", {"people": f"Hans Roth <{ADDRESS}>, Erika Roth <{ADDRESS}>"})

    invited = club.memberships.filter(role="invited").order_by("invited_name")
    assert [(each.invited_name, each.player.awaits_consent) for each in invited] == [
        ("Erika Roth", not has_account),
        ("Hans Roth", has_account),
    ]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        *((f"Hans {word} Grete Berg", ["Hans Berg", "Grete Berg"]) for word in ("und", "u.", "&", "and", "og", "+")),
        ("Berg, Hans und Grete", ["Hans Berg", "Grete Berg"]),
        ("Hans Roth und Grete Berg", ["Hans Roth", "Grete Berg"]),
        ("Dr. Hans und Anna Maria von Berg", ["Dr. Hans von Berg", "Anna Maria von Berg"]),
        ("Hans und Grete", ["Hans", "Grete"]),
        ("Hans U. Berg", ["Hans U. Berg"]),
        ("Hans Berg (Kasse und Presse)", ["Hans Berg (Kasse und Presse)"]),
    ],
)
def test_a_couple_in_one_name_is_split(ada, typed, expected):
    form = InvitationForm(ada, {"people": f"{typed} <{ADDRESS}>"})

    assert form.is_valid()
    assert form.cleaned_data["people"] == [Invitee(ADDRESS, name) for name in expected]


@pytest.mark.parametrize("typed", ["Herr und Frau Berg", "Hans Berg und Frau", "Hans/Grete Berg"])
def test_an_ambiguous_couple_is_refused_with_the_expected_format(ada, typed):
    (error,) = InvitationForm(ada, {"people": f"{typed} <{ADDRESS}>"}).errors["people"]

    assert error.endswith(f"Give each a line: First name Surname <{ADDRESS}>")


def test_a_couple_in_one_name_gets_two_invitations(club, organiser):
    organiser.post(f"/clubs/{club.slug}/invite/", {"people": f"Hans und Grete Berg <{ADDRESS}>"})

    invited = club.memberships.filter(role="invited").order_by("pk")
    assert [(each.invited_name, each.player.awaits_consent) for each in invited] == [
        ("Hans Berg", False),
        ("Grete Berg", True),
    ]


@pytest.mark.parametrize(
    ("stored", "submitted", "expected"),
    [
        ("Eva Süß", "", ("Eva Süß", "EvaSüß")),
        ("Eva Süß", "Eva Suess", ("Eva Suess", "EvaSuess")),
        ("Eva Suess", "Eva Süß", ("Eva Süß", "EvaSüß")),
        ("eva suess", "Eva Suess", ("Eva Suess", "EvaSuess")),
    ],
)
def test_name_and_handle_have_one_source_after_a_merge(club, ada, stored, submitted, expected):
    invite(club, ada, Invitee(ADDRESS, "Eva Suess"))
    invitation = club.memberships.get(role="invited")
    question = Question(stored, [])
    add_offline_member(club, ada, stored, MatchPolicy({question.key: str(invitation.pk)}))

    accept_invitation(club, invitation.player, submitted)

    assert list(club.players("member").values_list("display_name", "username")) == [expected]


@pytest.mark.parametrize(("option", "invitation_count"), [("Someone else", 2), ("Hans Roth", 1)])
def test_another_name_at_a_known_address_is_asked_about(club, ada, organiser, option, invitation_count):
    invite(club, ada, Invitee(ADDRESS, "Hans Roth"))

    post_and_choose(organiser, f"/clubs/{club.slug}/invite/", {"people": f"Erika Roth <{ADDRESS}>"}, option)

    assert club.memberships.filter(role="invited").count() == invitation_count


def test_the_api_refuses_a_known_name_unless_it_is_a_namesake(club, ada, client):
    add_member_with_account(club)
    headers = {"Authorization": f"Bearer {issue_token(ada, 'script')}"}

    def add_member(**body):
        return client.post(f"/api/v1/clubs/{club.slug}/members", body, "application/json", headers=headers).status_code

    assert [add_member(name="Gerda Schaefer"), add_member(name="Gerda")] == [409, 201]
    assert add_member(name="Gerda Schaefer", namesake=True) == 201


def test_a_roster_reports_known_people_and_keeps_its_own_namesakes(club, ada):
    add_member_with_account(club)
    add_offline_member(club, ada, "Jürgen Groß")
    rows = ["Gerda Schaefer;old@example.org", "Juergen Gross;jg@example.org", "Eva Roth;a@example.org"]
    source = "\n".join(["Name;E-Mail", *rows, "Eva Roth;b@example.org"]).encode()
    people = importing.read_source(source).people

    preview = preview_of(club, ada, people, [])
    outcome = importing.invite_all(club, ada, people)

    assert [remark.row for remark in preview.remarks] == [remark.row for remark in outcome.remarks] == [2, 3]
    assert [person.row for person in preview.new] == [person.row for person in outcome.invited] == [4, 5]


def test_no_match_reveals_a_hidden_player_or_the_owner_of_an_address(club, ada, organiser):
    hidden = add_member_with_account(
        clubs.found_club(add_player("Zoe", "zoe@example.org"), "Secret", members_only=True)
    )
    path = f"/clubs/{club.slug}/offline/"

    for invited_address in ("", ADDRESS):
        club.memberships.filter(player__kind="offline").delete()
        club.memberships.update_or_create(
            player=hidden, defaults={"role": "invited", "invited_address": invited_address}
        )
        assert organiser.post(path, {"name": "Gerda Schäfer"}).status_code == 302
