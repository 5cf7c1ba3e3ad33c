"""The table on a phone, in German, whose words are longest."""

import pytest
from playwright.sync_api import expect

from games import actions
from games.engine.notation import write_move
from games.players.models import Player
from tests.browser.test_game_moves import cell, visit
from tests.playing import start_game


def sprawl(game, moves):
    """Each move reaches as far from the centre as it can."""
    centre = game.rules.centre

    def reach(move):
        return max(abs(half.cell.column - centre.column) + abs(half.cell.row - centre.row) for half in move)

    for _ in range(moves):
        move = max(game.position.legal_moves(), key=reach)
        game = actions.play_move(game.pk, game.mover.player, game.turn, write_move(move))
    return game


@pytest.fixture
def open_late_game(open_page, deal_from, ada, ben):
    def open_late_game(rules):
        deal_from("browser")
        game = sprawl(start_game(ada, ben, rules=rules), 20)
        Player.objects.update(language="de")
        return visit(open_page, game, ada, "phone", locale="de-DE", viewport={"width": 390, "height": 700})

    return open_late_game


@pytest.mark.parametrize("rules", ["card", "board"])
def test_the_whole_layout_the_hand_and_play_are_on_the_first_screen(open_late_game, rules):
    page = open_late_game(rules)
    page.locator(".hand-slot").first.tap()

    for part in page.locator(".layout, .hand-slot, #play, #enlarge, .scoreboard").all():
        expect(part).to_be_in_viewport(ratio=0.999)
    assert page.evaluate("scrollY") == 0


def test_a_finger_that_misses_a_small_cell_lays_the_card_and_zooms_in(open_late_game):
    page = open_late_game("card")
    page.locator(".hand-slot").first.tap()
    name = page.locator(".fits, .fits-turned").last.get_attribute("data-cell")
    box = cell(page, name).bounding_box()
    assert box["width"] < 24

    page.touchscreen.tap(box["x"] + box["width"] + 3, box["y"] + box["height"] / 2)

    expect(cell(page, name).locator(".is-pending")).to_be_in_viewport(ratio=1)
    assert cell(page, name).bounding_box()["width"] == 44
    expect(page.locator(".verdict")).to_be_visible()
    expect(page.locator("#play")).to_be_in_viewport(ratio=1)
    page.locator(".layout-frame").evaluate("frame => frame.scrollTo(9999, 9999)")
    for coordinate in ("tbody th", "thead th"):
        expect(page.locator(f".layout {coordinate}").last).to_be_in_viewport(ratio=0.9)
    page.get_by_label("Zoom").tap()
    expect(page.locator(".layout")).to_be_in_viewport(ratio=0.999)
