"""The board game in a browser."""

import pytest
from playwright.sync_api import expect

from games.notices import story
from tests.browser.test_game_moves import assert_played, best_move, cell, free_slot, press, visit
from tests.playing import fresh, play, start_game
from tests.tournaments.running import field_of


@pytest.fixture(autouse=True)
def one_bag(transactional_db, deal_from):
    deal_from("browser")


@pytest.fixture
def game(ada, ben):
    return start_game(ada, ben, rules="board")


def lay_by_pointer(page, screen, tiles):
    for laid in tiles:
        press(free_slot(page, laid), screen)
        press(cell(page, laid[0].cell), screen)


def lay_by_keys(page, laid):
    slot = free_slot(page, laid).evaluate("slot => [...slot.parentElement.children].indexOf(slot)")
    page.keyboard.press(str(slot + 1))
    for _ in range(page.locator("td.fits").count()):
        if page.evaluate("document.activeElement.dataset.cell") != str(laid[0].cell):
            page.keyboard.press("n")
    page.keyboard.press("Enter")


def test_a_whole_game_by_pointer(open_page, ada):
    game = start_game(ada, *field_of(3), rules="board", options={"length": "short"})
    page = open_page(ada, reduced_motion="reduce")
    while game.mover:
        if game.mover.player != ada:
            game = play(game)
            continue
        page.goto(game.get_absolute_url())
        lay_by_pointer(page, "desktop", game.rules.split(game.position.legal_moves()[-1]))
        turn = game.turn
        with page.expect_navigation():
            page.get_by_role("button", name="Play", exact=True).click()
        game = fresh(game)
        assert game.turn == turn + 1
    page.goto(game.get_absolute_url())
    expect(page.get_by_role("heading", level=1)).to_have_text(story.result(game))
    expect(page.locator(".layout .half")).to_have_count(len(game.position.layout))
    expect(page.locator(".sheet-cross")).to_have_count(sum(sheet.crosses for sheet in game.position.sheets))
    assert game.turn > 20


def test_a_phone_shows_the_whole_board_and_previews_a_cross(open_page, game, ada):
    game = play(game, 2)
    move = next(move for move in game.position.legal_moves() if story.crosses(game.rules, move) == 1)
    page = visit(open_page, game, ada, "phone")
    left, right = (cell(page, name).bounding_box() for name in ("A7", "O7"))
    assert left["x"] >= 0
    assert right["x"] + right["width"] <= 360 == page.evaluate("document.documentElement.scrollWidth")
    expect(page.get_by_role("button", name="Turn")).to_be_hidden()

    lay_by_pointer(page, "phone", game.rules.split(move))

    expect(page.locator("#verdict")).to_contain_text("with 1 cross")
    press(page.get_by_role("button", name="Play", exact=True), "phone")
    assert_played(page, game, game.rules.split(move))


def test_the_opening_by_keyboard_alone(open_page, game, ada):
    tiles, _ = best_move(game)
    page = visit(open_page, game, ada)
    cell(page, "H8").focus()
    for laid in tiles:
        expect(page.get_by_role("button", name="Play", exact=True)).not_to_be_focused()
        lay_by_keys(page, laid)
    page.keyboard.press("Enter")
    assert_played(page, game, tiles)


def test_the_super_bonus_is_asked_for_only_at_cards(open_page, ada):
    page = open_page(ada)
    page.goto("/games/new/")
    expect(page.get_by_text("The super bonus is for")).to_be_visible()
    page.get_by_label("Board game").check()
    expect(page.get_by_text("The super bonus is for")).to_be_hidden()
