import pytest

from tests.live.mail_servers import DOMAIN, Dovecot
from tests.live.waiting import eventually
from tests.live.whole_game import play_by_reply


@pytest.fixture
def dovecot():
    server = Dovecot()
    server.start()
    yield server
    server.remove()


def test_a_whole_game_through_a_mailbox_that_is_down_at_first(dovecot, new_site, post):
    mailbox = {"IMAP_URL": dovecot.url("imaps"), "SSL_CERT_FILE": str(dovecot.certificate)}
    site = new_site(post, ZATRE_MAIL_DOMAIN=DOMAIN, ZATRE_PLAIN_SENDER="on", **mailbox)
    dovecot.stop()
    site.start()
    eventually(lambda: "Could not fetch" in site.log, "a warning")
    dovecot.start()

    play_by_reply(site, post, lambda mail: dovecot.put(mail.reply(mail.example)))

    assert {mail.envelope_sender for mail in post.mails} == {f"zatre@{DOMAIN}"}
    assert dovecot.numbers("UNSEEN") == []
