"""The lesson, by touch on a phone."""

from playwright.sync_api import expect


def lay(page, card, cell):
    page.locator(f'.hand-slot:has([data-piece="{card}"])').tap()
    page.locator(f'[data-cell="{cell}"]').tap()


def play_and_go_on(page):
    page.locator("#play").tap()
    page.get_by_role("link", name="Next step").tap()


def test_a_visitor_lays_a_card_makes_a_ten_and_breaks_twelve(open_page, console_errors):
    page = open_page(screen="phone")
    page.goto("/rules/")
    page.get_by_role("link", name="Learn by playing").tap()
    lay(page, "1/2", "O50")
    play_and_go_on(page)

    lay(page, "3/5", "O50")
    page.locator("#turn-piece").tap()
    expect(page.locator("#verdict")).to_contain_text("3 + 4 + 3 = 10")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    play_and_go_on(page)

    lay(page, "4/6", "P50")
    expect(page.locator("#verdict .refusal")).to_be_visible()
    play_and_go_on(page)
    expect(page.get_by_text("Step 4 of 6")).to_be_visible()
    assert "422" in console_errors.pop()
