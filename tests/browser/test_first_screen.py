"""What a turn mail shows on a phone before its reader scrolls."""

import pytest

from tests.mailing import collect, only
from tests.playing import play, start_game

PHONE = {"width": 390, "height": 660}


@pytest.mark.parametrize(("rules", "moves"), [("card", 0), ("card", 22), ("board", 1), ("board", 50)])
def test_score_deadline_hand_and_layout_fit(browser, ada, ben, rules, moves):
    for player in (ada, ben):
        player.language, player.time_zone, player.display_name = "de", "Europe/Berlin", "Hildegard Obermüller"
        player.save()
    play(start_game(ada, ben, rules=rules), moves)
    page = browser.new_page(viewport=PHONE)
    page.set_content(only(collect(), "turn").message.get_body(("html",)).get_content())

    layout = page.locator("[tabindex] table").bounding_box()
    above = [page.get_by_text(words).first.bounding_box() for words in ("Ben", "Frist", "Deine Hand")]
    width = page.evaluate("document.documentElement.scrollWidth")
    page.close()

    assert all(box["y"] < layout["y"] for box in above)
    assert layout["y"] + layout["height"] <= PHONE["height"]
    assert layout["x"] + layout["width"] <= width == PHONE["width"]
