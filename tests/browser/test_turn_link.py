"""From the mail to a move in a few taps, and a plan with the same controls."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from games.turn_links import turn_link
from tests.playing import a_legal_move, fresh, play, start_game


def lay_a_card(page):
    page.locator(".hand-slot").first.tap()
    page.locator(".fits, .fits-turned").first.tap()
    page.locator(".verdict").wait_for()


def test_a_tap_plays_the_turn_and_no_request_names_the_link(open_page, deal_from, ada, ben):
    deal_from("browser")
    game = fresh(play(start_game(ada, ben, is_public=False), 2))
    page, referrers = open_page(screen="phone"), set()
    page.on("request", lambda request: referrers.add(request.headers.get("referer", "")))
    page.goto(urlsplit(turn_link(game, ada)).path)
    lay_a_card(page)
    page.locator("#play").tap()

    expect(page.locator("h1")).to_have_text("Your move is played")
    page.get_by_role("link", name="Log in to follow the game").tap()
    page.wait_for_url("**/login/**")
    assert fresh(game).turn == 4
    assert not any("/play/" in referrer for referrer in referrers)


def test_it_plays_without_a_script(open_page, ada, ben):
    game = fresh(start_game(ada, ben))
    page = open_page(screen="phone", java_script_enabled=False)
    page.goto(urlsplit(turn_link(game, ada)).path)
    page.locator("#move").fill(a_legal_move(game))
    page.locator("#play").tap()

    expect(page.locator("h1")).to_have_text("Your move is played")
    assert page.context.cookies() == []


def test_a_plan_is_laid_by_touch_and_dropped(open_page, deal_from, ada, ben):
    deal_from("browser")
    page = open_page(ada, screen="phone")
    page.goto(play(start_game(ada, ben), 3).get_absolute_url())
    page.get_by_role("link", name="Plan a move").tap()
    lay_a_card(page)
    page.get_by_role("button", name="Plan", exact=True).tap()
    expect(page.locator("#plan")).to_contain_text("Your plan is")

    page.get_by_role("button", name="Drop the plan").tap()
    expect(page.get_by_role("link", name="Plan a move")).to_be_visible()
