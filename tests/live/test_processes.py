"""`web`, `worker`, `beat` and `listen` as processes of their own, on PostgreSQL and Redis."""

import json
import os
import signal
import subprocess
from contextlib import suppress
from http.client import HTTPConnection

import kombu
import pytest

from tests.live.site import MANAGE
from tests.live.waiting import eventually, is_listening


@pytest.fixture
def run_apart():
    processes = []

    def run(site, *words):
        with (site.folder / "up.log").open("ab") as log:
            # A data folder each, as on separate machines.
            environment = site.environment | {"ZATRE_DATA_DIR": str(site.folder / words[0])}
            command = [*MANAGE, *map(str, words)]
            processes.append(subprocess.Popen(command, env=environment, stdout=log, stderr=log, process_group=0))
        return processes[-1]

    yield run
    for process in processes:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def test_they_start_before_their_services_and_outlive_them(new_site, post, postgres, redis, run_apart):
    site = new_site(post, DATABASE_URL=postgres.empty_url, REDIS_URL=redis.url, ZATRE_SECRET_KEY="shared")
    postgres.stop()
    commands = [("web", "--port", site.port, "--workers", 1), ("worker", "--concurrency", 2), ("beat",)]
    processes = [run_apart(site, *words) for words in [*commands, ("listen", "--port", site.mail_port)]]
    eventually(lambda: site.log.count("Waiting for the database") >= len(processes), "all to wait", seconds=180)
    postgres.start()
    eventually(lambda: is_listening(site.port) and is_listening(site.mail_port), "the ports", seconds=180)
    site.add_players("Ada")
    site.api("Ada", "POST", "/games", {"rules": "card", "opponents": ["bot-easy"]})
    eventually(lambda: post.matching(kind="turn"), "a turn mail")
    assert site.log.count("Preparing the database") == 1
    assert "serving" in site.run("dumpdata", "outages.pulse").stdout
    assert site.request("GET", "/static/ninja/favicon.svg")[0] == 200

    postgres.stop()
    assert site.request("GET", "/healthz")[0] == 503
    eventually(lambda: "zatre_site.celery: The database does not answer" in site.log, "a task to fail")
    redis.stop()
    postgres.start()
    # Only beat can make up for the wake-ups that are lost now. The body is chunked, as some proxies send it.
    connection = HTTPConnection("127.0.0.1", site.port)
    body = iter([b'{"rules": "card", ', b'"opponents": ["bot-easy"]}'])
    connection.request("POST", "/api/v1/games", body, {"Authorization": f"Bearer {site.tokens['Ada']}"})
    assert connection.getresponse().status < 300
    connection.close()
    redis.start()
    eventually(lambda: post.matching(kind="turn")[1:], "the next turn mail")

    for process in processes:
        process.terminate()
    assert [process.wait(30) for process in processes] == [0] * len(processes)
    assert "Traceback" not in site.log


def test_a_task_taken_as_redis_goes_away_leaves_room_for_the_next(new_site, redis):
    script = "import json; from zatre_site.celery import app; print(json.dumps(app.conf.broker_transport_options))"
    options = json.loads(new_site(REDIS_URL=redis.url).run("shell", "--no-imports", "--command", script).stdout)
    with kombu.Connection(redis.url, transport_options=options) as connection, connection.SimpleQueue("work") as queue:
        queue.consumer.qos(prefetch_count=1)
        queue.put("task")
        task = queue.get(timeout=30)
        assert not queue.channel.qos.can_consume()

        redis.stop()
        with suppress(*connection.connection_errors):
            task.ack()
        redis.start()

        assert queue.channel.qos.can_consume()
