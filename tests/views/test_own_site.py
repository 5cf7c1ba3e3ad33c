import re
from email import message_from_bytes, policy
from urllib.robotparser import RobotFileParser

import pytest
from django.core import mail as django_mail
from django.urls import reverse
from django.utils import timezone

from games.legal.markup import as_html
from games.legal.models import LONGEST_TEXT, LegalText
from games.legal.texts import starting_text
from games.notices.calendar import feed
from games.outbox.delivery import deliver_due
from games.players.models import Player
from games.players.tokens import issue_token
from tests.mailing import collect, only
from tests.playing import start_game
from tournaments.models import Club
from zatre_site.management import demo


@pytest.fixture
def staff(client, ada):
    Player.objects.filter(pk=ada.pk).update(is_staff=True)
    client.force_login(ada)
    return client


def call(client, player, path, **body):
    headers = {"Authorization": f"Bearer {issue_token(player, 'test')}"}
    return client.post(f"/api/v1/{path}", body, content_type="application/json", headers=headers)


def test_any_name_stays_text_in_pages_mails_and_calendars(client, settings, ada, ben):
    settings.SITE_NAME = 'Bærum, "Süd" <b>; {x}'
    assert "Bærum, &quot;Süd&quot; &lt;b&gt;; {x}</title>" in client.get("/").text
    start_game(ada, ben)
    deliver_due()
    message = message_from_bytes(django_mail.outbox[-1].message().as_bytes(), policy=policy.default)
    assert [sender.display_name for sender in message["From"].addresses] == [settings.SITE_NAME]
    assert message.get_body("plain").get_content().startswith("[Zatre]")
    assert 'X-WR-CALNAME:Bærum\\, "Süd" <b>\\; {x}' in feed(ada, timezone.now()).decode()


def test_an_invitation_links_to_the_legal_pages(client, ada):
    call(client, ada, "games", rules="card", opponents=["new@example.org"])
    text = only(collect(), "invitation").text
    assert all(f"/{page}/" in text for page in ("imprint", "privacy", "terms"))


@pytest.mark.parametrize("language", ["en", "de", "nb"])
def test_the_starting_notice_takes_its_figures_from_the_settings(client, db, settings, language):
    settings.KEEP_MAIL_DAYS = 417
    page = client.get("/privacy/", headers={"Accept-Language": language}).text
    assert ": 417 " in page
    assert "{" not in page


@pytest.mark.parametrize("language", ["de", "nb"])
def test_each_translation_of_the_notice_has_the_same_points_figures_and_links(language):
    def outline(text):
        return [re.findall(r"^[#-] |\{\w+\}|\]\(.+?\)", line) for line in text.splitlines()]

    assert outline(starting_text("privacy", language)) == outline(starting_text("privacy", "en"))


@pytest.mark.slow
def test_staff_write_a_text_and_other_languages_fall_back_on_it(staff):
    staff.post("/imprint/edit/?language=de", {"text": "# Verein\r\nWeg 1\r\nBerlin"})
    assert 'lang="de"><h2>Verein</h2><p>Weg 1<br>Berlin</p>' in staff.get("/imprint/").text
    refused = staff.post("/imprint/edit/?language=de", {"text": "x" * (LONGEST_TEXT + 1)})
    assert "50001 characters" in refused.text
    staff.post("/imprint/edit/?language=de", {"text": ""})
    staff.post("/privacy/edit/?language=en", {"text": starting_text("privacy", "en")})
    assert not LegalText.objects.exists()


def test_a_text_holds_links_and_no_other_markup():
    assert as_html("<script> [a](javascript:x) [b](/terms/)") == (
        '<p>&lt;script&gt; [a](javascript:x) <a href="/terms/">b</a></p>'
    )


def test_by_invitation_the_form_makes_no_account(client, db, settings):
    settings.SIGN_UP = "invited"
    page = client.post(
        "/accounts/signup/", {"username": "Eve", "email": "e@example.org", "password1": "long-odd-words"}
    )
    assert "By invitation only" in page.text
    assert not Player.objects.exists()


@pytest.mark.parametrize(("is_staff", "status"), [(False, 403), (True, 201)])
def test_inviting_and_founding_can_be_kept_from_players(client, settings, ada, is_staff, status):
    settings.INVITERS, settings.FOUNDERS = "organisers", "staff"
    Player.objects.filter(pk=ada.pk).update(is_staff=is_staff)
    assert call(client, ada, "games", rules="card", opponents=["new@example.org"]).status_code == status
    assert call(client, ada, "clubs", name="Ours").status_code == status


@pytest.mark.parametrize(
    ("inviters", "is_staff", "may"),
    [("players", False, True), ("organisers", False, False), ("organisers", True, True)],
)
def test_sharing_a_mailbox_is_an_invitation(client, settings, ada, inviters, is_staff, may):
    settings.SIGN_UP, settings.INVITERS = "invited", inviters
    Player.objects.filter(pk=ada.pk).update(is_staff=is_staff)
    client.force_login(ada)
    path = reverse("share_mailbox")

    assert (path in client.get(reverse("account_email")).text) == may
    page = client.post(path, {"name": "Otto"}, follow=True)
    assert Player.objects.filter(display_name="Otto").exists() == may
    assert ("Ask them to invite" in page.text) != may


@pytest.mark.slow
def test_the_demo_needs_no_open_doors_and_makes_nobody_staff(db, settings):
    settings.SIGN_UP, settings.INVITERS, settings.FOUNDERS = "invited", "organisers", "staff"
    demo.create()
    events = Club.objects.get(name="Demo Zatre Club").tournaments.values_list("name", "status")
    assert {("Autumn Duplicate", "finished"), ("Winter Swiss", "playing")} <= set(events)
    assert ("Spring Round Robin", "playing") in events
    assert Player.objects.get(username="Finn").check_password(demo.PASSWORD)
    assert not Player.objects.filter(is_staff=True).exists()


def test_only_a_player_who_agrees_is_listed_and_without_opponents(client, game, ada):
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    assert robots.can_fetch("any", "/rules/")
    assert not robots.can_fetch("any", f"/games/{game.pk}/")
    Player.objects.filter(pk=ada.pk).update(wants_indexing=True)
    own, other = client.get("/players/Ada/"), client.get("/players/Ben/")
    assert (own["X-Robots-Tag"], other["X-Robots-Tag"]) == ("all", "noindex")
    assert "Ben" not in own.text
    assert "Ada" in other.text
