"""Rate limits under concurrent requests. Each thread has its own database connection, as a process would."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from threading import Barrier

import pytest
from allauth.account import forms
from django.contrib.auth.signals import user_login_failed
from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from games.jobs.sweep import sweep_now
from games.lib.limits.models import CacheEntry, Tally
from games.lib.limits.rates import HOUR, Rate
from games.outbox.delivery import deliver_due
from games.outbox.models import Mail
from games.players.adapter import ACCOUNT_MAILS

pytestmark = pytest.mark.both_databases

THREAD_COUNT = 8
THRICE = Rate("test", 3, HOUR)
PASSWORD = "correct horse"


def run_concurrently(function):
    barrier = Barrier(THREAD_COUNT)

    def run_in_thread(_index):
        try:
            connection.ensure_connection()
            barrier.wait(60)
            return function()
        finally:
            connection.close()

    with ThreadPoolExecutor(THREAD_COUNT) as executor:
        return list(executor.map(run_in_thread, range(THREAD_COUNT)))


def post_with_cookies(cookies, path, data):
    client = Client()
    client.cookies.load(cookies)
    return client.post(path, data)


def log_in(name, password, ip_address):
    return Client(REMOTE_ADDR=ip_address).post("/accounts/login/", {"login": name, "password": password})


@pytest.mark.parametrize("is_in_transaction", [False, True])
def test_concurrent_actions_fill_a_limit_exactly(transactional_db, is_in_transaction):
    # SQLite has one write transaction at a time. On PostgreSQL all stay open until each has counted.
    commit_barrier = Barrier(THREAD_COUNT if connection.vendor == "postgresql" else 1)

    @transaction.atomic
    def count_in_transaction():
        is_allowed = THRICE.allows("a")
        commit_barrier.wait(60)
        return is_allowed

    results = run_concurrently(count_in_transaction if is_in_transaction else partial(THRICE.allows, "a"))

    assert (sum(results), Tally.objects.count()) == (3, 3)


def test_a_rollback_frees_the_slot(transactional_db):
    with transaction.atomic():
        assert all(THRICE.allows("a") for _ in range(3))
        transaction.set_rollback(True)

    assert sum(run_concurrently(partial(THRICE.allows, "a"))) == 3


def test_only_one_caller_adds_an_expired_cache_key(transactional_db):
    cache.set("lock", True, -5)

    assert sum(run_concurrently(partial(cache.add, "lock", True))) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "form_class"),
    [
        ("/accounts/login/code/", forms.ConfirmLoginCodeForm),
        ("/accounts/reauthenticate/code/", forms.ConfirmReauthenticationCodeForm),
    ],
)
def test_two_bursts_of_wrong_codes_are_checked_three_times(
    transactional_db, ada, client, mailoutbox, monkeypatch, path, form_class
):
    checked_forms, clean_code = [], form_class.clean_code
    monkeypatch.setattr(form_class, "clean_code", lambda form: checked_forms.append(form) or clean_code(form))
    if "reauthenticate" in path:
        client.force_login(ada)
    confirm_path = client.post(path, {"email": ada.email, "recipient": ada.email})["Location"]
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    deliver_due()
    code = re.search(r"\b[A-Z0-9]{4}-[A-Z0-9]{4}\b", mailoutbox[-1].body)[0]

    for _burst in range(2):
        run_concurrently(partial(post_with_cookies, cookies, confirm_path, {"code": "WRONG"}))
    post_with_cookies(cookies, confirm_path, {"code": code})

    assert len(checked_forms) == 3


@pytest.mark.slow
def test_two_bursts_of_wrong_passwords_are_checked_five_times(transactional_db, ada):
    failures, ip_addresses = [], iter([f"192.0.2.{number}" for number in range(2 * THREAD_COUNT)])

    def record_failure(credentials, **_details):
        failures.append(credentials)

    user_login_failed.connect(record_failure)  # The weak reference ends with the test.
    for _burst in range(2):
        run_concurrently(lambda: log_in("Ada", "wrong", next(ip_addresses)))

    assert len(failures) == 5


@pytest.mark.slow
def test_concurrent_password_resets_stop_at_the_limit_of_mails(transactional_db, ada):
    for _ in range(ACCOUNT_MAILS.most - 2):
        ACCOUNT_MAILS.allows(ada.email)

    run_concurrently(lambda: Client().post("/accounts/password/reset/", {"email": ada.email}))

    assert Mail.objects.filter(address=ada.email).count() == 2


@pytest.mark.slow
def test_a_locked_account_stays_locked_until_its_entry_expires(ada, time_machine):
    time_machine.move_to(timezone.now())
    ada.set_password(PASSWORD)
    ada.save()
    for _ in range(5):
        log_in("Ada", "wrong", "192.0.2.1")
    for number in range(310):
        cache.set(f"other {number}", [], 300)
    sweep_now()

    assert log_in("Ada", PASSWORD, "192.0.2.2").status_code != 302

    time_machine.shift(timedelta(seconds=301))
    sweep_now()

    assert CacheEntry.objects.count() <= 1  # The sweep's own entry for the trial mailbox.
    assert log_in("Ada", PASSWORD, "192.0.2.2").status_code == 302
