import re
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.test import Client
from django.utils import timezone

from games import actions
from games.engine.replay import replay
from games.history.ratings.models import Rating
from games.lib.errors import Refused
from games.outbox import trial
from games.outbox.models import Mail
from games.players.accounts import add_player
from games.players.tokens import holder_of
from games.privacy.deletion import delete_account
from games.privacy.traces import Identity
from tests.mailing import collect, only, use_trial_mailbox
from tests.playing import fresh, play_out
from tests.tournaments.running import end_round, opened

pytestmark = pytest.mark.both_databases


def rows_with(pattern):
    rows = ((model, row) for model in apps.get_models() for row in model._base_manager.values_list())
    texts = ((model, [bytes(each) if isinstance(each, memoryview) else each for each in row]) for model, row in rows)
    return {model._meta.label for model, row in texts if re.search(pattern, repr(row), re.IGNORECASE)}


@pytest.mark.slow
def test_no_row_keeps_a_name_or_an_address(zoe, life):
    traces = "zoë|quillfeather|calendarsecret"
    assert rows_with(traces) >= {"outbox.Mail", "inbox.Incoming", "games.Seat", "tournaments.LogEntry"}
    delete_account(zoe)
    assert rows_with(traces) == set()
    assert rows_with("Ada's own") == {"chat.Remark", "notes.Note"}
    assert holder_of(life["token"]) is None
    assert not zoe.mails.exists()
    assert add_player("Zoë", "quillfeather@example.org") != zoe


@pytest.mark.slow
def test_games_and_ratings_stay_and_the_others_play_on(zoe, life):
    ratings = list(Rating.objects.values())
    delete_account(zoe)
    assert list(Rating.objects.values()) == ratings != []
    record = fresh(life["finished"]).record()
    assert (record.players, replay(record).places) == ((f"former-{zoe.pk}", "Ada"), [1, 2])
    assert fresh(life["invited"]).status == fresh(life["hosted"]).status == "cancelled"
    assert play_out(fresh(life["running"])).ordered_seats[1].place == 3
    assert end_round(life["tournament"]).current_round == 2
    assert zoe.entries.get().sittings.count() == 1
    assert all(mail.to and "quill" not in mail.to for mail in collect())
    assert not Mail.objects.exclude(error="").exists()


@pytest.mark.slow
def test_every_page_that_lists_them_has_live_links(client, zoe, ada, life):
    delete_account(zoe)
    end_round(life["tournament"])
    client.force_login(ada)
    base = life["tournament"].get_absolute_url()
    pages = ["/", "/archive/", "/players/Ada/", "/clubs/zatre-friends/", base]
    pages += [base + page for page in ("rounds/1/", "crosstable/", "log/", "print/", "organise/", "report.trf")]
    pages += [life[name].get_absolute_url() for name in ("finished", "running", "invited", "hosted", "table")]
    links = set()
    for page in pages:
        response = client.get(page)
        assert response.status_code == 200, page
        links |= set(re.findall(r'href="(/[^"]*former-[^"]*)"', response.text))
    assert links == {f"/players/former-{zoe.pk}/", f"/archive/?player=Ada&amp;opponent=former-{zoe.pk}"}
    assert all("Nobody here" not in client.get(link.replace("&amp;", "&")).text for link in links)
    assert {client.get(link).status_code for link in links} == {200}


def test_it_takes_the_typed_name_and_ends_every_session(client, zoe):
    elsewhere = Client()
    for each in (client, elsewhere):
        each.force_login(zoe)
    assert "/settings/delete/" in client.get("/settings/").text
    assert "Nothing was deleted" in client.post("/settings/delete/", {"name": "Ada"}).text
    assert elsewhere.get("/settings/").status_code == 200
    assert "Your account is deleted" in client.post("/settings/delete/", {"name": " zoë"}, follow=True).text
    assert client.get("/settings/").status_code == elsewhere.get("/settings/").status_code == 302


def test_the_club_passes_to_its_longest_member(zoe, ada, ben):
    club = opened(zoe, [ben, ada]).club
    collect()
    delete_account(zoe)
    assert dict(club.memberships.values_list("player__username", "role")) == {"Ben": "organiser", "Ada": "member"}
    assert only(collect(), "club").to == ben.email


def test_a_club_without_members_closes(client, zoe):
    tournament = opened(zoe, [zoe])
    delete_account(zoe)
    tournament.refresh_from_db()
    assert (tournament.status, tournament.club.is_open) == ("cancelled", False)
    assert client.get(tournament.club.get_absolute_url()).status_code == 200


def test_claiming_an_address_gives_no_hold_on_its_owners_rows(zoe, ada, ben):
    game = actions.challenge(ben, [ada.email], actions.Terms())
    EmailAddress.objects.create(user=zoe, email=ada.email)
    delete_account(zoe)
    assert fresh(game).ordered_seats[1].invited_address == ada.email


def test_the_neutral_name_cannot_be_taken_challenged_or_forgiven(game, ada, ben):
    actions.time_out(game.pk, timezone.now() + timedelta(days=400))
    delete_account(ada)
    with pytest.raises(Refused, match="reserved"):
        add_player("Former-99", "new@example.org")
    with pytest.raises(Refused, match="Nobody here"):
        actions.challenge(ben, [f"former-{ada.pk}"], actions.Terms())
    with pytest.raises(Refused):
        actions.forgive(game.pk, ben)


def test_only_whole_names_are_replaced():
    identity = Identity(("Ada",), ("a@b.org",), "X")
    assert identity.removed_from("Ada's, Adam, Ada-Marie, B.Ada, A@b.org, Ada.") == "X's, Adam, Ada-Marie, B.Ada, X, X."


def test_their_mail_leaves_the_trial_mailbox(game, ada, settings, tmp_path):
    use_trial_mailbox(settings, tmp_path)
    actions.resign(game.pk, ada)
    collect()

    delete_account(ada)

    assert {trial.read(number)["To"] for number in trial.numbers()} == {"ben@example.org"}
