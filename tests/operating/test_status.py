from datetime import timedelta
from io import StringIO

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from games.jobs.sweep import sweep_now
from games.outbox.bounces import note_bounce
from games.outbox.models import Mail
from games.players.tokens import issue_token
from tests.mailing import arrive, collect, only
from zatre_site.monitoring.status import figures

pytestmark = pytest.mark.both_databases


def scrape(client):
    families = text_string_to_metric_families(client.get("/metrics").text)
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


def test_a_healthy_site_says_so(staff_client):
    assert "none has run yet" in staff_client.get("/status/").text
    sweep_now()
    assert "All is well" in staff_client.get("/status/").text


def test_trouble_is_measured_and_comes_with_advice(staff_client, game):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        sweep_now()
        mail = only(collect(), "turn")
        note_bounce(Mail.objects.get(message_id=mail.message["Message-ID"]), True, "5.1.1")
        Mail.objects.create(notice="turn")
        Mail.objects.create(notice="turn", not_before=timezone.now() + timedelta(days=1))
        clock.shift(600)
        arrive(mail, mail.reply(mail.example))
        clock.shift(60)
        found, page = scrape(staff_client), staff_client.get("/status/").text

    expected = {"last_sweep_age_seconds": 660, "oldest_unsent_mail_age_seconds": 660, "unsent_mails": 1}
    expected |= {"oldest_unread_mail_age_seconds": 60, "bounced_mails": 1, "paused_addresses": 1, "running_games": 1}
    assert {name: found[f"zatre_{name}",] for name in expected} == expected
    problems = {key[1] for key, value in found.items() if key[0] == "zatre_problem" and value}
    assert problems == {"last_sweep_age_seconds", "oldest_unsent_mail_age_seconds"}
    assert "Check that beat and a worker are running" in page


def test_only_staff_get_in(client, ada):
    token = {"Authorization": f"Bearer {issue_token(ada, 'Prometheus')}"}

    def answers():
        return [client.get(path, headers=token).status_code for path in ("/metrics", "/status/", "/admin/login/")]

    assert client.get("/metrics").status_code == 401
    assert answers() == [403, 302, 302]
    client.force_login(ada)
    assert answers() == [403, 403, 403]
    call_command("make_staff", "ada@example.org", stdout=StringIO())
    assert answers() == [200, 200, 302]
    call_command("make_staff", "Ada", "--revoke", stdout=StringIO())
    assert answers() == [403, 403, 403]
    with pytest.raises(CommandError, match="No person"):
        call_command("make_staff", "Nobody")


def test_no_figure_reads_a_whole_table_that_grows(db):
    with CaptureQueriesContext(connection) as queries:
        figures(timezone.now())
    is_sqlite, scans = connection.vendor == "sqlite", []
    with connection.cursor() as cursor:
        if not is_sqlite:
            cursor.execute("SET LOCAL enable_seqscan = off")
        for query in (query for query in queries.captured_queries if query["sql"].startswith(("SELECT", "DELETE"))):
            cursor.execute(("EXPLAIN QUERY PLAN " if is_sqlite else "EXPLAIN ") + query["sql"])
            steps = [row[-1] for row in cursor.fetchall()]
            scans += [
                step for step in steps if "Seq Scan" in step or (is_sqlite and "USING" not in step and "_" in step)
            ]
    assert [scan for scan in scans if "ratings_change" not in scan] == []
