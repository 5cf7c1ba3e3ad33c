"""The language buttons on the pages behind links in mails, which start in that mail's language."""

import re
from urllib.parse import urlsplit

import pytest
from django.urls import reverse

from games import actions
from games.outbox.unsubscribing import unsubscribe_link
from games.players.consent import ask_to_share
from games.players.guests import guest_key
from games.players.login_links import login_key
from games.players.models import Player
from tournaments.clubs.actions import found_club
from tournaments.clubs.invitations import Invitee, invite


def language_of(page):
    return re.search('<html lang="(..)"', page.text)[1]


def press(client, page, language):
    way_back = re.search('name="next" value="([^"]*)"', page.text)[1]
    return client.post(reverse("language"), {"language": language, "next": way_back}, follow=True)


def link(kind, ada):
    if kind == "game":
        game = actions.challenge(ada, ["new@example.org"], actions.Terms())
        return reverse("invitation", args=[game.pk, guest_key(Player.objects.get(kind="guest"))])
    if kind == "club":
        invite(club := found_club(ada, "Friends"), ada, Invitee("new@example.org"))
        return reverse("club_invitation", args=[club.slug, guest_key(Player.objects.get(kind="guest"))])
    if kind == "sharing":
        return reverse("sharing_invitation", args=[guest_key(ask_to_share(ada, "Otto"))])
    if kind == "login":
        return reverse("login_link", args=[login_key(Player.objects.get(pk=ada.pk))])
    return urlsplit(unsubscribe_link(ada.pk)).path


@pytest.mark.parametrize("kind", ["unsubscribe", "game", "club", "sharing", "login"])
def test_the_buttons_work_and_change_no_account(client, ada, kind):
    path = link(kind, ada)
    Player.objects.update(language="de")
    page = client.get(path)
    assert language_of(page) == "de"
    page = press(client, page, "nb")
    assert (language_of(page), page.request["PATH_INFO"]) == ("nb", path)
    assert set(Player.objects.values_list("language", flat=True)) == {"de"}


def test_an_undo_is_confirmed_and_the_buttons_lead_back_after_it(client, ada):
    path = link("unsubscribe", ada)
    assert "You get mail again." not in client.post(path).text
    page = client.post(path, {"act": "undo"})
    assert ("You get mail again." in page.text, "Unsubscribe?" in page.text) == (True, False)
    page = press(client, page, "de")
    assert (language_of(page), page.request["PATH_INFO"]) == ("de", path)


@pytest.mark.parametrize(
    ("referrer", "way_back"),
    [("http://testserver/rules/?a=1", "/rules/"), ("http://example.org/rules/", "/"), ("http://[", "/"), ("", "/")],
)
def test_after_a_form_the_buttons_lead_to_the_page_that_held_it(client, db, referrer, way_back):
    page = client.post(reverse("account_login"), {"login": "nobody"}, headers={"Referer": referrer})
    page = press(client, page, "de")
    assert (language_of(page), page.request["PATH_INFO"]) == ("de", way_back)
