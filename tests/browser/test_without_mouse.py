"""A game by keyboard and screen reader, and a board for hands that are not steady."""

import pytest
from playwright.sync_api import expect

from games.engine.pieces import piece_name
from games.notices import story
from tests.browser.test_game_moves import cell, visit
from tests.playing import fresh, play, start_game
from tests.tournaments.running import field_of


@pytest.fixture(autouse=True)
def one_deal(transactional_db, deal_from):
    deal_from("browser")


def play_by_keys(page):
    """Goes by what is said and where the focus is: the first piece that fits, in the first place where it does."""
    for key in ("Tab", "Enter"):  # The link that skips the header.
        page.keyboard.press(key)
    for _ in range(10):
        page.keyboard.press("Tab")
        if page.locator("td:focus").count():
            break
    for slot in range(page.locator(".hand-slot").count()):
        page.keyboard.press(str(slot + 1))
        if page.locator("td:focus:is(.fits, .fits-turned)").count():
            page.keyboard.press("Enter")
        if page.locator("#play:focus").count():
            break
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_a_whole_game_by_keyboard(open_page, ada):
    game = start_game(ada, *field_of(3), options={"length": "short"})
    page = open_page(ada)
    while game.mover:
        if game.mover.player != ada:
            game = play(game)
            continue
        page.goto(game.get_absolute_url())
        play_by_keys(page)
        turn, game = game.turn, fresh(game)
        assert game.turn == turn + 1
    page.goto(game.get_absolute_url())
    expect(page.get_by_role("heading", level=1)).to_have_text(story.result(game))


def test_each_new_move_and_then_the_hand_are_said_and_the_focus_stays_on_the_table(open_page, ada, ben, cleo):
    game = play(start_game(ada, ben, cleo))
    page = visit(open_page, game, ada)
    page.locator(".layout-frame").focus()
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
    game = play(game, 2)
    page.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")

    news = page.locator("#game-news")
    expect(news).to_contain_text("Your turn", timeout=15_000)
    third, second, _ = (each.rstrip(".") for each in page.locator(".game-story li > :last-child").all_inner_texts())
    hand = ", ".join(map(piece_name, game.position.hands[0]))
    expect(news).to_have_text(f"{second}. {third}. Your turn. Your hand: {hand}.")
    expect(page.locator("td:focus")).to_have_count(1)


def test_a_boards_cells_are_24_px_on_a_phone_and_stay_enlarged_to_44(open_page, ada, ben):
    page = visit(open_page, play(start_game(ada, ben, rules="board"), 10), ada, "phone")
    assert min(cell(page, "H8").bounding_box()[side] for side in ("width", "height")) >= 24
    page.get_by_label("Enlarge the board").tap()
    page.reload()
    expect(page.get_by_label("Enlarge the board")).to_be_checked()
    assert min(cell(page, "H8").bounding_box()[side] for side in ("width", "height")) >= 44
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator(".is-new").first).to_be_in_viewport()
