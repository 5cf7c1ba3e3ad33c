import pytest

from games.inbox.transport.loop_check import Broken, Check
from tests.live.waiting import free_port
from tests.mailing import use_smtp_server
from zatre_site.environment import TRIAL_BACKEND


@pytest.mark.parametrize(
    ("step", "changes", "options"),
    [
        ("settings", {"MAILERS": {"default": {"BACKEND": TRIAL_BACKEND}}}, {}),
        ("settings", {"TRIAL_MODE": False}, {}),
        ("SMTP connect", {}, {}),
        ("SMTP TLS", {}, {"use_tls": True}),
        ("SMTP TLS", {}, {"use_ssl": True}),
        ("SMTP login", {}, {"username": "zatre", "password": "secret"}),
        ("send", {}, {}),
        ("arrival", {}, {}),
    ],
)
def test_the_step_that_fails_is_named(db, settings, post, step, changes, options):
    use_smtp_server(settings, free_port() if step == "SMTP connect" else post.port, **options)
    for name, value in changes.items():
        setattr(settings, name, value)
    post.refusals = {"ada@example.org": "550 No"} if step == "send" else {}
    passed = []

    with pytest.raises(Broken, match=f"“{step}” failed"):
        Check(0, passed.append, print).run("ada@example.org")
    assert step not in passed
