import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client, RequestFactory
from django.utils import timezone

from games import actions
from games.jobs.retention import forget_old
from games.lib.limits import submissions
from games.lib.limits.models import Submission
from games.models import Game
from games.players.models import Player
from games.players.tokens import holder_of
from tests.forms import form_on
from tests.playing import fresh
from zatre_site.middleware import repeats


@pytest.fixture
def browser(ada, ben):
    client = Client(enforce_csrf_checks=True)
    client.force_login(ada)
    return client


@pytest.fixture
def challenge(browser):
    return form_on(browser, "/games/new/", "opponents") | {"opponents": "Ben"}


def test_a_double_tap_makes_one_game_and_leads_to_it(browser, challenge):
    first, second = (browser.post("/games/new/", challenge) for _tap in range(2))

    assert first["Location"] == second["Location"] == f"/games/{Game.objects.get().pk}/"


def test_the_same_form_from_a_fresh_page_acts_again(browser, challenge):
    browser.post("/games/new/", challenge)
    browser.post("/games/new/", challenge | form_on(browser, "/games/new/"))

    assert Game.objects.count() == 2


def test_a_gift_is_made_once_and_the_second_tap_brings_its_message(browser, ada, ben):
    game = actions.accept(actions.challenge(ben, ["Ada"], actions.Terms()).pk, ada)
    form, path = form_on(browser, f"/games/{game.pk}/"), f"/games/{game.pk}/give-time/"

    browser.post(path, form)
    del browser.cookies["messages"]

    assert "You have given a day" in browser.post(path, form, follow=True).text
    assert fresh(game).mover.bank == game.bank + timedelta(days=1)


def test_a_refused_form_can_be_sent_again_corrected_or_as_it_was(browser, challenge):
    assert browser.post("/games/new/", challenge | {"opponents": "Bem"}).status_code == 422
    Player.objects.filter(username="Ben").update(is_active=False)
    assert browser.post("/games/new/", challenge).status_code == 422
    Player.objects.filter(username="Ben").update(is_active=True)

    assert browser.post("/games/new/", challenge).status_code == 302


def test_changing_back_on_one_page_is_no_repeat(browser, ada):
    form = form_on(browser, "/settings/")
    for language in ("de", "nb", "de"):
        browser.post("/language/", form | {"language": language})

    assert Player.objects.get(pk=ada.pk).language == "de"


def test_a_reload_shows_the_same_token_which_is_not_stored_and_not_shown_after_a_logout(browser, ada, time_machine):
    form = form_on(browser, "/settings/") | {"name": "script"}
    token = re.search(r"zatre_[\w-]{43}", browser.post("/settings/tokens/", form).text)[0]
    time_machine.move_to(timezone.now() + timedelta(days=2))

    again = browser.post("/settings/tokens/", form)

    assert token in again.text and "no-store" in again["Cache-Control"]
    assert (holder_of(token), ada.api_tokens.count()) == (ada, 1)
    assert b"status" not in bytes(Submission.objects.get().answer)
    browser.post("/accounts/logout/", form_on(browser, "/settings/"))
    assert browser.post("/settings/tokens/", form)["Location"].startswith("/accounts/login/")


def test_a_login_whose_first_answer_was_dropped_logs_in_but_not_in_another_browser(ada):
    ada.set_password("a long password")
    ada.save()
    browser, other = Client(enforce_csrf_checks=True), Client(enforce_csrf_checks=True)
    form = form_on(browser, "/accounts/login/", "login") | {"login": "Ada", "password": "a long password"}
    before = browser.cookies["csrftoken"].value
    session = browser.post("/accounts/login/", form).cookies["sessionid"].value
    browser.cookies.clear()
    browser.cookies["csrftoken"] = before

    assert browser.post("/accounts/login/", form).cookies["sessionid"].value == session
    assert other.post("/accounts/login/", form).status_code == 403


def test_a_program_that_sends_its_cookie_as_the_token_acts_each_time(browser, challenge):
    token = browser.cookies["csrftoken"].value
    for _time in range(2):
        browser.post("/games/new/", challenge | {"csrfmiddlewaretoken": token})
        browser.post("/games/new/", challenge | {"csrfmiddlewaretoken": ""}, headers={"X-CSRFToken": token})

    assert Game.objects.count() == 4


def test_uploads_differ_by_their_content_and_can_still_be_read():
    sent = [RequestFactory().post("/", {"file": SimpleUploadedFile("a.csv", text)}) for text in (b"a", b"a", b"b")]

    first, same, other = map(repeats._digest, sent)

    assert first == same != other
    assert sent[0].FILES["file"].read() == b"a"


def test_a_request_that_died_holds_its_form_only_for_a_while(browser, challenge, monkeypatch, time_machine):
    monkeypatch.setattr(submissions, "PATIENCE_SECONDS", 0.1)
    request = RequestFactory().post("/games/new/", challenge)
    submissions.Sending(challenge["csrfmiddlewaretoken"], repeats._digest(request)).claim()

    assert "still working on it" in browser.post("/games/new/", challenge).text
    time_machine.move_to(timezone.now() + submissions.LEASE)
    assert browser.post("/games/new/", challenge).status_code == 302


def test_old_answers_are_forgotten(browser, challenge):
    browser.post("/games/new/", challenge)
    forget_old(timezone.now())
    assert Submission.objects.exists()

    forget_old(timezone.now() + timedelta(hours=2))

    assert not Submission.objects.exists()
