import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest
from django.contrib.sessions.models import Session
from django.db import connection, connections

from tests.operating.test_status import scrape
from zatre_site.monitoring import health

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.both_databases]


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(health, "TRUST_SECONDS", 0)
    monkeypatch.setattr(health, "WRITE_PATIENCE_MS", 500)


@contextmanager
def read_only():
    switch = "PRAGMA query_only" if connection.vendor == "sqlite" else "SET default_transaction_read_only"
    connection.cursor().execute(f"{switch} = on")
    try:
        yield
    finally:
        connection.cursor().execute(f"{switch} = off")


@contextmanager
def locked():
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
            other.execute("BEGIN IMMEDIATE")
            yield
    else:
        with closing(connections.create_connection("default")) as other:
            other.cursor().execute("BEGIN; LOCK django_session IN EXCLUSIVE MODE")
            yield


@pytest.mark.parametrize("fault", [read_only, locked])
@pytest.mark.slow
def test_a_database_that_takes_no_writes_is_noticed(staff_client, fault):
    with fault():
        answer = staff_client.get("/healthz")
        assert (answer.status_code, answer.text) == (503, "The database takes no writes.\n")
        assert "No move can be stored" in staff_client.get("/status/").text
        assert scrape(staff_client)["zatre_problem", "database_takes_writes"] == 1

    assert staff_client.get("/healthz").status_code == 200
    assert scrape(staff_client)["zatre_problem", "database_takes_writes"] == 0


@pytest.mark.parametrize(("free", "status", "is_problem"), [(0, 503, 1), (10**8, 200, 1), (10**9, 200, 0)])
def test_staff_hear_of_the_disk_before_it_is_full(staff_client, monkeypatch, free, status, is_problem):
    usage = shutil.disk_usage(".")._replace(total=10**11, free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: usage)

    assert staff_client.get("/healthz").status_code == status
    assert scrape(staff_client)["zatre_problem", "free_disk_bytes"] == is_problem
    assert ("Make room on this disk" in staff_client.get("/status/").text) == is_problem


def test_a_folder_that_takes_no_file_counts_as_full(client, settings, tmp_path):
    settings.DATA_DIR = tmp_path / "file"
    settings.DATA_DIR.touch()

    assert "cannot be written to" in client.get("/healthz").text


def test_asking_stores_nothing_and_leaves_moves_their_patience(client):
    question = "PRAGMA busy_timeout" if connection.vendor == "sqlite" else "SHOW statement_timeout"
    before = connection.cursor().execute(question).fetchone()

    assert client.get("/healthz").status_code == 200
    assert (Session.objects.count(), connection.cursor().execute(question).fetchone()) == (0, before)
