import signal
import socket

import pytest

from tests.live.waiting import eventually


def test_the_demo_is_added_once_and_sigterm_stops_cleanly(new_site):
    site = new_site()
    counts = []
    for _ in range(2):
        site.start("--demo")
        eventually(lambda: "Ctrl-C" in site.log, "the directions")
        site.process.send_signal(signal.SIGTERM)
        assert site.process.wait(30) == 0
        counts.append(site.run("shell", "-v0", "-c", "print(Game.objects.count())").stdout)

    assert counts[0] == counts[1]
    assert int(counts[0]) > 0
    assert f"http://localhost:{site.port}/mailbox/" in site.log


def test_a_busy_port_gets_a_sentence(new_site):
    site = new_site()
    site.prepare_database()
    with socket.create_server(("127.0.0.1", site.mail_port)):
        done = site.run("up", "--port", site.port, "--mail-port", site.mail_port)

    assert done.returncode == 1
    assert f"Port {site.mail_port} is already in use" in done.stderr
    assert "--mail-port" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("name", ["DATABASE_URL", "REDIS_URL", "EMAIL_URL", "ZATRE_BASE_URL", "ZATRE_RATE_LIMITS"])
def test_a_setting_that_makes_no_sense_is_named(new_site, name):
    done = new_site(**{name: "ftp://nonsense"}).run("sweep")

    assert (done.returncode, done.stdout) == (1, "")
    assert name in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("words", [["no-such-command"], ["add_player"], ["up", "--port", "70000"]])
def test_wrong_usage_exits_with_two(new_site, words):
    assert new_site().run(*words).returncode == 2
