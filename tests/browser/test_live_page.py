from playwright.sync_api import expect

from games import actions
from tests.browser.test_game_moves import assert_played, best_move, lay_by_pointer, visit
from tests.playing import a_legal_move, play


def test_an_open_page_shows_the_opponents_move_and_chat_without_a_reload(open_page, game, ada, ben, screen):
    page = open_page(ben, screen)
    page.goto(f"/games/{game.pk}/")
    page.evaluate("window.isTheSamePage = true")
    page.get_by_label("Say something").fill("Good lu")

    play(game)

    expect(page.get_by_role("heading", level=1)).to_have_text("Your turn", timeout=30_000)
    expect(page.locator("#game-news")).to_contain_text("Ada laid")
    expect(page.get_by_label("Say something")).to_have_value("Good lu")
    expect(page.get_by_label("Say something")).to_be_focused()

    page.get_by_label("Your move").fill(move := a_legal_move(game))
    actions.say(game.pk, ada, "Take your time")

    expect(page.locator("#chat-log")).to_contain_text("Take your time", timeout=30_000)
    expect(page.get_by_label("Your move")).to_have_value(move)
    assert page.evaluate("window.isTheSamePage")


def test_nothing_unsent_is_lost_and_a_new_deadline_shows(open_page, game, ada, ben):
    first, second = best_move(game)[0]
    page = visit(open_page, game, ada)
    lay_by_pointer(page, "desktop", first)
    page.get_by_text("My note").click()
    page.get_by_label("My note").fill("Keep the six")
    page.get_by_label("Say something").fill("Hello")
    with page.expect_navigation():
        page.get_by_role("button", name="Say").click()

    expect(page.get_by_label("Say something")).to_have_value("")
    expect(page.get_by_label("My note")).to_be_visible()
    expect(page.get_by_label("My note")).to_have_value("Keep the six")
    expect(page.locator(".is-pending")).to_have_count(2)

    actions.give_time(game.pk, ben, 24)
    expect(page.locator(".game-head time")).to_contain_text("2 days", timeout=30_000)
    lay_by_pointer(page, "desktop", second)
    page.get_by_role("button", name="Play").click()
    assert_played(page, game, [first, second])
