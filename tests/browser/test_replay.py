"""Stepping through a replay, with a script and without."""

from playwright.sync_api import expect

from games import actions
from games.jobs.sweep import sweep_all
from tests.playing import play, start_game


def test_keys_slider_and_links_step_without_a_reload(open_page, ada, ben, deal_from):
    deal_from("a-known-seed")
    game = actions.resign(play(start_game(ada, ben), 8).pk, ada)
    page = open_page()
    page.goto(f"/games/{game.pk}/moves/0/")
    page.evaluate("window.isSamePage = true")
    heading = page.get_by_role("heading", level=1)
    for key, text in [("End", "Move 8 of 8"), ("ArrowLeft", "Move 7 of 8"), ("Home", "The deal")]:
        page.keyboard.press(key)
        expect(heading).to_have_text(text)
    page.get_by_role("slider").fill("5")
    page.wait_for_url("**/moves/5/")
    expect(page.locator(".half")).to_have_count(12)

    sweep_all()
    page.locator(".review ol a").first.click()
    page.get_by_role("link", name="Show the best move").click()
    expect(page.get_by_text("The best move, which was not played:", exact=True)).to_be_visible()
    page.wait_for_url("**/?best")
    assert page.evaluate("window.isSamePage")


def test_the_links_work_without_a_script(open_page, game, ada):
    actions.resign(play(game, 2).pk, ada)
    page = open_page(java_script_enabled=False)
    page.goto(f"/games/{game.pk}/moves/0/")
    page.get_by_role("link", name="Next", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Move 1 of 2")
    expect(page.get_by_role("slider")).to_be_hidden()
