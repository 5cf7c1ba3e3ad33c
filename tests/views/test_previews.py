"""The title and description of a shared link."""

import re
from html import unescape

from django.contrib.staticfiles import finders

from games import actions
from games.players.login_links import login_key
from games.turn_links import turn_link
from tests.playing import fresh, play, start_game
from tests.tournaments.running import opened
from tournaments.models import Club


def preview(page):
    return {name: unescape(words) for name, words in re.findall(r'property="og:(\w+)" content="([^"]*)"', page.text)}


def test_any_page_has_the_sites_own_with_a_picture(client, db, settings):
    shown = preview(client.get("/archive/"))

    assert shown["title"] == "Zatre by post"
    assert "crossword of numbers" in shown["description"]
    assert finders.find(shown["image"].removeprefix(f"{settings.SITE_URL}/static/"))


def test_a_game_names_its_players_and_the_score(client, game, ada):
    first, second = fresh(play(game)).position.totals
    shown = preview(client.get(game.get_absolute_url()))
    assert (shown["title"], shown["description"]) == ("Ada – Ben", f"{first} – {second} · Under way · Card game")

    actions.resign(game.pk, ada)
    assert "Finished" in preview(client.get(f"/games/{game.pk}/moves/1/"))["description"]


def test_an_invited_address_is_not_told(client, ada):
    game = actions.challenge(ada, ["guest@private.example"], actions.Terms())

    assert preview(client.get(game.get_absolute_url()))["title"] == "Ada – an invited guest"


def test_a_private_game_tells_nothing_even_from_its_players_browser(client, ada, ben):
    game, usual = start_game(ada, ben, is_public=False), preview(client.get("/"))

    assert preview(client.get(game.get_absolute_url())) in (usual, {})
    client.force_login(ada)
    assert preview(client.get(game.get_absolute_url())) == usual


def test_pages_under_a_key_have_none(client, game, ada):
    for path in (turn_link(game, ada), f"/login/{login_key(ada)}/", "/accounts/password/reset/key/1-abc/"):
        page = client.get(path)
        assert (page.status_code, preview(page)) == (200, {}), path


def test_what_people_typed_stays_text_on_one_short_line(client, ada):
    tournament = opened(ada, name='Cup "><b>')
    Club.objects.update(description="We meet\non Mondays. " * 50)

    shown = preview(client.get(tournament.get_absolute_url()))
    assert (shown["title"], shown["description"]) == ('Cup "><b>', "Tournament · Zatre Friends · Not yet started")
    description = preview(client.get(tournament.club.get_absolute_url()))["description"]
    assert (description[:19], len(description)) == ("We meet on Mondays.", 200)
