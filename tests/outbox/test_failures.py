from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone

from games import actions
from games.clocks.outages import heartbeats
from games.clocks.outages.models import Cause, Outage
from games.outbox.delivery import GIVE_UP_AFTER, PROBING, deliver_due
from games.outbox.models import Mail
from games.players.models import Player

OURS = ["421 4.3.2 Going down", "554 5.7.1 Relay access denied", "550 relay not permitted", "530 Log in first"]


def dead_addresses():
    return list(Player.objects.exclude(dead_address="").values_list("dead_address", flat=True))


@pytest.mark.parametrize("reply", OURS)
def test_a_server_that_refuses_everyone_is_an_outage_and_loses_no_mail(game, post, time_machine, reply):
    post.refusals = dict.fromkeys(["ada@example.org", "ben@example.org"], reply)
    deliver_due()
    time_machine.move_to(timezone.now() + 2 * GIVE_UP_AFTER)
    assert (deliver_due(), heartbeats.is_out(Cause.SENDING), dead_addresses()) == (0, True, [])

    post.refusals = {}

    assert (deliver_due(), heartbeats.is_out(Cause.SENDING), len(post.mails)) == (1, False, 1)


@pytest.mark.parametrize("reply", [*OURS, "450 4.2.0 Later", "552 5.2.2 Mailbox full"])
def test_one_refused_address_is_no_outage_and_is_given_up_after_days(game, post, time_machine, reply):
    post.refusals = {"ada@example.org": reply}
    deliver_due()
    assert Mail.objects.get(notice="turn").state == "waiting"

    time_machine.move_to(timezone.now() + GIVE_UP_AFTER + timedelta(minutes=1))
    deliver_due()

    assert (Mail.objects.get(notice="turn").state, Outage.objects.count(), dead_addresses()) == ("failed", 0, [])


@pytest.mark.parametrize(("refused", "is_out"), [(b"Zatre", True), (b"Your move", False)])
def test_refused_content_is_an_outage_only_if_all_content_is(game, post, refused, is_out):
    async def handle_data(server, session, envelope):
        return "554 5.7.1 Rejected" if refused in envelope.original_content else "250 OK"

    post.close()
    post.handle_DATA = handle_data
    post.open()

    deliver_due()
    deliver_due()

    assert (heartbeats.is_out(Cause.SENDING), Outage.objects.count(), dead_addresses()) == (is_out, is_out, [])


def test_one_worker_probes_even_with_nothing_due(db, post):
    heartbeats.begin(Cause.SENDING)
    cache.add(PROBING, True)
    deliver_due()
    assert heartbeats.is_out(Cause.SENDING)

    cache.delete(PROBING)
    deliver_due()

    assert not heartbeats.is_out(Cause.SENDING)


def test_non_ascii_addresses_are_no_outage(ada, ben, post):
    Player.objects.filter(pk=ben.pk).update(email="jörg@example.org")
    actions.challenge(ada, ["Ben", "new@bücher.example"], actions.Terms())

    deliver_due()

    assert [mail.to for mail in post.mails] == ["new@xn--bcher-kva.example"]
    assert (Outage.objects.count(), dead_addresses()) == (0, ["jörg@example.org"])


def test_an_unknown_user_is_paused(game, post):
    post.refusals = {"ada@example.org": "550 5.1.1 <sender@example.org>: User unknown in relay recipient table"}

    deliver_due()

    assert dead_addresses() == ["ada@example.org"]
