import pytest
from django.core.management import CommandError, call_command

from tests.live.site import Site
from zatre_site import environment
from zatre_site.management.service import ServiceCommand
from zatre_site.serving import readiness

TRIAL_MAILERS = {"default": {"BACKEND": environment.TRIAL_BACKEND}}
PUBLIC = {"ZATRE_BASE_URL": "https://zatre.example.org", "ZATRE_MAIL_DOMAIN": "example.org"}


class Idle(ServiceCommand):
    def handle(self, *args, **options):
        return "started"


@pytest.fixture
def public(settings):
    settings.TRIAL_MODE, settings.SITE_URL, settings.MAIL_DOMAIN = False, "https://zatre.example.org", "example.org"
    return settings


@pytest.mark.slow
def test_three_settings_make_a_clean_deployment(tmp_path, post):
    done = Site(tmp_path, post, **PUBLIC).run("check", "--deploy", "--fail-level", "WARNING")

    assert (done.returncode, done.stdout) == (0, "System check identified no issues (0 silenced).\n"), done.stderr


@pytest.mark.parametrize(
    ("setting", "value", "named"),
    [
        ("MAILERS", TRIAL_MAILERS, "EMAIL_URL"),
        ("MAIL_DOMAIN", "localhost", "ZATRE_MAIL_DOMAIN"),
        ("MAIL_DOMAIN", "club@example.org", "ZATRE_MAIL_DOMAIN"),
        ("SECRET_KEY", "secret", "ZATRE_SECRET_KEY"),
        ("SECRET_KEY", "ab" * 40, "ZATRE_SECRET_KEY"),
        ("SITE_URL", "http://zatre.example.org", "ZATRE_BASE_URL to an https"),
        ("SITE_URL", "https://example.org/zatre", "without a path"),
        ("MAIL_LOCAL_PART", "z" * 40, "at most 39"),
        ("MAIL_LOCAL_PART", "club+zatre", "ZATRE_MAIL_LOCAL_PART"),
    ],
)
def test_an_unsafe_setting_gets_one_sentence(public, setting, value, named):
    setattr(public, setting, value)

    (fault,) = readiness.faults()
    assert named in fault


@pytest.mark.parametrize("name", ["up", "web", "worker", "beat", "listen", "fetch_mail"])
def test_no_process_starts_on_it(public, name):
    public.MAIL_DOMAIN = "localhost"

    with pytest.raises(CommandError, match="Set ZATRE_MAIL_DOMAIN"):
        call_command(name)


def test_a_one_off_command_still_runs(public, db, capsys):
    public.MAIL_DOMAIN = "localhost"
    call_command("add_player", "Ada", "ada@example.org")

    assert "zatre_" in capsys.readouterr().out


@pytest.mark.parametrize("url", ["http://localhost:8000", "http://127.0.0.1:9", "http://[::1]:8000"])
def test_loopback_keeps_the_trial_defaults(public, url):
    public.SITE_URL, public.MAIL_DOMAIN, public.MAILERS = url, "localhost", TRIAL_MAILERS

    assert readiness.faults() == []


@pytest.mark.parametrize("name", ["worker", "beat"])
def test_celery_needs_redis(name):
    with pytest.raises(CommandError, match="Set REDIS_URL"):
        call_command(name)


def test_a_second_key_is_refused_until_it_is_adopted(public, db):
    assert call_command(Idle()) == "started"
    public.SECRET_KEY += "another"
    with pytest.raises(CommandError, match="ZATRE_SECRET_KEY"):
        call_command(Idle())

    call_command("adopt_key")
    assert call_command(Idle()) == "started"


def test_the_base_url_is_written_as_a_browser_writes_it(monkeypatch):
    monkeypatch.setenv("ZATRE_BASE_URL", "HTTPS://Zatre.Example.org:443/")

    assert environment.base_url() == "https://zatre.example.org"
