"""Names that are suggested while typing, and the language buttons under a replay."""

from playwright.sync_api import expect

from games import actions
from games.players.accounts import add_player
from games.players.models import Player
from tests.browser.audit import barriers
from tests.playing import play


def test_a_suggested_name_is_chosen_by_key_or_by_touch(open_page, ada, ben):
    add_player("Benno", "benno@example.org")
    Player.objects.filter(pk=ada.pk).update(display_name="Ada <b>King")
    page = open_page(screen="phone")
    page.goto("/archive/")
    player, opponent = (page.get_by_role("combobox", name=name, exact=True) for name in ("Player", "Opponent"))
    options = page.get_by_role("listbox").get_by_role("option")

    player.press_sequentially("be")
    expect(options).to_have_text(["Ben", "Benno"])
    expect(page.get_by_role("status").first).to_have_text("2 names are suggested.")
    player.press("Escape")
    expect(player).to_have_attribute("aria-expanded", "false")
    player.press("ArrowDown")
    expect(options).to_have_count(2)
    player.press("ArrowUp")
    expect(player).to_have_attribute("aria-activedescendant", options.last.get_attribute("id"))
    assert not barriers(page, "suggestions")
    player.press("Enter")
    expect(player).to_have_value("Benno")

    opponent.press_sequentially("king")
    page.get_by_role("option", name="Ada <b>King (Ada)").tap()
    opponent.press("Enter")
    page.wait_for_url("**/archive/?player=Benno&opponent=Ada&*")


def test_another_language_keeps_the_move_of_a_replay(open_page, game, ada):
    actions.resign(play(game, 3).pk, ada)
    page = open_page()
    page.goto(f"/games/{game.pk}/moves/0/")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    page.get_by_role("button", name="Deutsch").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Zug 2 von 3")
