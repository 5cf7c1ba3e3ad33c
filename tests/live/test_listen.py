"""The listener as a process of its own, and `check_mail` round it."""

import smtplib
import subprocess

from tests.live.site import MANAGE
from tests.live.waiting import eventually, is_listening


def test_check_mail_waits_for_a_persons_reply_and_lmtp_answers_each_recipient(new_site, post):
    site = new_site(post)
    site.prepare_database()
    listen = [*MANAGE, "listen", "--lmtp", "--port", str(site.mail_port)]
    check = [*MANAGE, "check_mail", "ada@example.org", "--wait=60"]
    with subprocess.Popen(listen, env=site.environment) as listener:
        try:
            with subprocess.Popen(check, env=site.environment, stdout=subprocess.DEVNULL) as checking:
                mail = post.wait_for("ada@example.org", kind="check")
                eventually(lambda: is_listening(site.mail_port), "the listener")
                with smtplib.LMTP("127.0.0.1", site.mail_port, "player.example", timeout=30) as lmtp:
                    lmtp.sendmail(mail.to, [mail.reply_to, mail.reply_to.upper()], mail.reply("Here"))
                    assert lmtp.getreply() == (250, b"2.0.0 Stored")
        finally:
            listener.terminate()

    assert (checking.returncode, listener.returncode) == (0, 0)
