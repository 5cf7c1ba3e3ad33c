import pytest
from allauth.account.models import EmailAddress
from django.urls import reverse

from games import actions
from games.outbox.bounces import note_alive, note_bounce
from games.outbox.models import Mail
from tests.mailing import collect, kinds
from tests.tournaments.running import opened


def bounce(player, is_permanent=True, status="5.1.1"):
    collect()
    note_bounce(Mail.objects.get(notice="turn", player=player), is_permanent, status)
    player.refresh_from_db()


@pytest.mark.parametrize(("is_permanent", "status"), [(False, "4.4.1"), (True, "5.2.2"), (True, "5.7.1"), (False, "")])
def test_a_delay_a_full_mailbox_or_a_spam_block_pauses_nothing(game, ada, is_permanent, status):
    bounce(ada, is_permanent, status)

    assert not ada.is_mail_paused


def test_a_dead_address_gets_no_mail_until_its_owner_resumes(game, ada, ben, client):
    bounce(ada)
    actions.challenge(ben, ["Ada"], actions.Terms())
    client.force_login(ada)
    assert collect() == []
    assert b"ada@example.org came back" in client.get("/rules/").content

    client.post(reverse("resume_mail"))

    assert kinds(collect()) == [("ada", "turn")]
    assert b"came back" not in client.get("/rules/").content


def test_a_reply_from_the_address_resumes_it(game, ada):
    bounce(ada)
    note_alive(ada, "other@example.org")
    assert collect() == []

    note_alive(ada, "ADA@example.org")

    assert kinds(collect()) == [("ada", "turn")]


def test_a_new_primary_address_gets_the_turns_and_outlives_the_old_ones_bounces(game, ada, client):
    bounce(ada)
    EmailAddress.objects.create(user=ada, email="new@example.org", verified=True)
    client.force_login(ada)

    client.post(reverse("account_email"), {"email": "new@example.org", "action_primary": ""})
    note_bounce(Mail.objects.get(notice="turn", state="sent"), True, "5.1.1")

    assert ("new", "turn") in kinds(collect())


def test_organisers_see_it_without_the_address(game, ada, cleo, client):
    tournament = opened(cleo, [ada])
    bounce(ada)
    client.force_login(cleo)

    for path in reverse("organise", args=[tournament.pk]), reverse("organise_club", args=[tournament.club.slug]):
        page = client.get(path).content.decode()
        assert "comes back" in page
        assert ada.email not in page
