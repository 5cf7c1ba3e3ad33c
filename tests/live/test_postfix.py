import re
import smtplib
import subprocess

import pytest

from tests.deploy.test_files import CONTAINERS, UNITS
from tests.live.mail_servers import DOMAIN, Postfix, nested
from tests.live.post import send
from tests.live.site import CHECKOUT, MANAGE
from tests.live.waiting import eventually, is_listening
from tests.live.whole_game import play_by_reply


@pytest.fixture
def postfix():
    server = Postfix()
    yield server
    server.remove()


def behind(postfix, new_site, post, protocol):
    site = new_site(EMAIL_URL=f"smtp://127.0.0.1:{postfix.own_port}", ZATRE_MAIL_DOMAIN=DOMAIN)
    lmtp = re.search(r"`relay_transport = (lmtp:.*?)`", (CHECKOUT / "docs/operators/mail.md").read_text())[1]
    postfix.start(site.mail_port, post.port, lmtp if protocol == "lmtp" else "")
    site.start(*["--lmtp"] * (protocol == "lmtp"))
    return site


def test_a_whole_game_through_postfix_and_lmtp(postfix, new_site, post):
    site = behind(postfix, new_site, post, "lmtp")
    # Postfix makes the sender wait a second for each address that it has not yet asked us about, so only the
    # first replies come in by the public port.
    ports = iter([postfix.port] * 3)

    def reply(mail):
        send(next(ports, postfix.own_port), mail.to, mail.reply_to, mail.reply(mail.example))

    play_by_reply(site, post, reply)
    assert "postfix/lmtp" in postfix.log


def test_postfix_by_smtp_closes_the_loop_and_is_no_relay_and_sends_no_backscatter(postfix, new_site, post):
    site = behind(postfix, new_site, post, "smtp")
    site.add_players("Ada", "Ben")
    site.start_game("Ada", "Ben")
    turn = post.wait_for(kind="turn")

    for recipient in ("someone@example.net", f"zatre+guess@{DOMAIN}"):
        with pytest.raises(smtplib.SMTPRecipientsRefused) as refusal:
            send(postfix.port, "forged@example.net", recipient, turn.reply("x"))
        assert refusal.value.recipients[recipient][0] >= 500
    for depth in (21, 30):
        with pytest.raises(smtplib.SMTPDataError, match="nesting"):
            send(postfix.port, "forged@example.net", turn.reply_to, nested(depth))
    send(postfix.port, "forged@example.net", turn.reply_to, b"From: forged@example.net\r\n" + nested(20))
    done = site.run("check_mail")

    assert done.returncode == 0, done.stderr
    assert "ok  stored" in done.stdout
    assert "status=bounced" not in postfix.log
    assert "to=<forged@example.net>" not in postfix.log
    assert "to=<someone@example.net>, relay" not in postfix.log


@pytest.mark.parametrize("protocol", ["smtp", "lmtp"])
def test_the_sites_own_address_takes_a_reply_and_bounces_no_strangers_mail(postfix, new_site, post, protocol):
    site, own = behind(postfix, new_site, post, protocol), f"zatre@{DOMAIN}"
    site.add_players("Ada", "Ben")
    site.start_game("Ada", "Ben")
    turn = post.wait_for(kind="turn")
    too_deep = b"Content-Type: message/rfc822\r\n\r\n" * 21
    reply = f"From: {turn.to}\r\nTo: {own}\r\nIn-Reply-To: {turn.message['Message-ID']}\r\n\r\n{turn.example}\r\n"

    send(postfix.port, "forged@example.net", own, b"From: forged@example.net\r\n" + too_deep)
    send(postfix.port, turn.to, own, reply.encode())

    post.wait_for(kind="turn", turn=2)
    eventually(lambda: len(re.findall(rf"to=<{own}>.*status=sent", postfix.log)) == 2, "both mails to be taken")
    assert "status=bounced" not in postfix.log


def as_shipped(site):
    """Each way in which `deploy/` starts a listener, on the test's ports. A container's address becomes loopback."""
    lines = {" ".join(words).replace(" --host 0.0.0.0", "") for words in UNITS + CONTAINERS}
    ports = {"up": [f"--port={site.port}", f"--mail-port={site.mail_port}"], "listen": [f"--port={site.mail_port}"]}
    return [[*words, *ports[words[0]]] for words in map(str.split, sorted(lines)) if words[0] in ports]


def test_the_recipe_fits_each_shipped_command_and_forgets_that_the_listener_was_down(postfix, new_site, post):
    site = behind(postfix, new_site, post, "smtp")
    site.add_players("Ada", "Ben")
    commands = as_shipped(site)
    games = [site.start_game("Ada", "Ben") for _ in commands]
    turns = [post.wait_for(kind="turn", game=game) for game in games]
    site.kill()

    def answer_to(turn):
        try:
            send(postfix.port, turn.to, turn.reply_to, turn.reply(turn.example))
        except smtplib.SMTPRecipientsRefused as refusal:
            return refusal.recipients[turn.reply_to][0]
        return 250

    for words, turn in zip(commands, turns, strict=True):
        assert answer_to(turn) == 450
        site.process = subprocess.Popen([*MANAGE, *words], env=site.environment)
        eventually(lambda: is_listening(site.mail_port), "the listener")
        eventually(lambda turn=turn: answer_to(turn) == 250, "Postfix to ask again", seconds=30)
        stored = rf"to=<{re.escape(turn.reply_to)}>.*status=sent \(250 2.0.0 Stored"
        eventually(lambda stored=stored: re.search(stored, postfix.log), "the reply to be stored")
        site.kill()
    assert {words[0] for words in commands} == {"up", "listen"}
    assert "status=bounced" not in postfix.log
