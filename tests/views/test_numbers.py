"""Pips or digits: who chooses, where that is kept, and what stays the same."""

import json
import re

import pytest
from django.utils import timezone

from games.privacy.export import export
from games.turn_links import turn_link
from tests.playing import fresh, play


def style(page):
    return re.search(r'<body data-numbers="(\w+)"', page.text)[1]


def test_a_visitor_gets_pips_and_can_choose_digits_and_back(client, db):
    assert style(client.get("/rules/")) == "pips"

    chosen = client.post("/numbers/", {"numbers": "digits", "next": "/rules/"}, follow=True)
    assert (chosen.redirect_chain, style(chosen)) == ([("/rules/", 302)], "digits")

    assert style(client.post("/numbers/", {"numbers": "pips", "next": "/rules/"}, follow=True)) == "pips"


def test_a_players_choice_is_kept_with_the_account_and_exported(client, ada):
    client.force_login(ada)
    answer = client.post("/numbers/", {"numbers": "digits"})
    ada.refresh_from_db()

    assert "numbers" not in answer.cookies
    assert style(client.get("/rules/")) == "digits"
    assert client.get("/settings/").context["form"]["wants_digits"].value() is True
    assert json.loads(b"".join(export(ada, timezone.now())))["settings"]["wants_digits"] is True


def test_a_turns_link_follows_its_player_or_else_the_browser(client, game, ada):
    link = turn_link(game, ada)
    assert style(client.get(link)) == "pips"

    client.cookies["numbers"] = "digits"
    assert style(client.get(link)) == "digits"

    client.cookies.clear()
    ada.wants_digits = True
    ada.save()
    assert style(client.get(link)) == "digits"


@pytest.mark.parametrize("back", ["https://elsewhere.example/", "//elsewhere.example/", "settings", ""])
def test_the_way_back_is_a_path_of_this_site(client, db, back):
    assert client.post("/numbers/", {"numbers": "digits", "next": back}).url == "/"


def test_any_other_style_is_refused(client, db):
    answer = client.post("/numbers/", {"numbers": "roman"})

    assert "as pips or as digits" in answer.text
    assert "numbers" not in answer.cookies


def test_pips_leave_the_numbers_in_the_page_for_screen_readers(client, game):
    play(game)
    page = client.get(game.get_absolute_url()).text

    for laid in fresh(game).position.layout:
        for cell, number in laid:
            assert re.search(f'aria-label="{cell}: {number}[^>]*><span[^>]*><span data-n="{number}">{number}<', page)
