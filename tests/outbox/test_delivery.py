from datetime import timedelta

from django.utils import timezone

from games import actions
from games.clocks.outages import heartbeats
from games.clocks.outages.models import Cause
from games.outbox import trial
from games.outbox.delivery import LEASE, deliver_due
from games.outbox.models import Mail
from tests.mailing import use_trial_mailbox


def test_mail_waits_for_a_server_that_is_down_and_keeps_its_message_id(game, post):
    post.close()
    assert deliver_due() == 0
    owed = Mail.objects.get(state="waiting")
    assert heartbeats.is_out(Cause.SENDING)

    post.open()

    assert deliver_due() == 1
    assert [mail.message["Message-ID"] for mail in post.mails] == [owed.message_id]


def test_one_refused_address_holds_up_no_other(ada, ben, cleo, post):
    post.refusals = {"ben@example.org": "550 5.1.1 No such user", "new@example.org": "450 4.2.0 Later"}
    actions.challenge(ada, ["Ben", "new@example.org", "Cleo"], actions.Terms())

    deliver_due()

    assert list(Mail.objects.order_by("pk").values_list("state", flat=True)) == ["failed", "waiting", "sent"]
    assert [mail.to for mail in post.mails] == ["cleo@example.org"]


def test_a_row_that_another_worker_holds_is_left_until_its_lease_ends(game, post, time_machine):
    Mail.objects.update(leased_until=timezone.now() + LEASE)
    assert deliver_due() == 0

    time_machine.move_to(timezone.now() + LEASE)

    assert (deliver_due(), deliver_due()) == (1, 0)


def test_a_row_that_cannot_be_worded_blocks_nothing(game, post):
    Mail.objects.create(notice="unknown", player=game.host, not_before=timezone.now() - timedelta(days=1))

    assert deliver_due() == 1


def test_without_a_mail_server_mail_lands_in_the_trial_mailbox(game, settings, tmp_path):
    use_trial_mailbox(settings, tmp_path)

    deliver_due()

    assert [trial.read(number)["X-Zatre-Kind"] for number in trial.numbers()] == ["turn"]
