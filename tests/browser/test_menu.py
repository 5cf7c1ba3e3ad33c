"""The menu at its longest, on the narrowest phone."""

import pytest
from playwright.sync_api import expect

from games.players.models import Player


@pytest.mark.parametrize("language", ["de", "nb", "en"])
def test_one_row_leads_to_every_page(open_page, ada, settings, tmp_path, language):
    settings.HAS_TRIAL_MAILBOX, settings.DATA_DIR = True, tmp_path
    Player.objects.update(language=language, is_staff=True)
    page = open_page(ada, "phone", viewport={"width": 320, "height": 568})
    page.goto("/tournaments/")

    boxes = [each.bounding_box() for each in page.locator(".site-nav :is(a, button):visible").all()]
    assert (len(boxes), len({box["y"] for box in boxes})) == (4, 1)
    assert all(box["width"] >= 44 and box["x"] + box["width"] <= 320 for box in boxes)

    page.locator(".site-nav button").tap()
    expect(page.locator(".site-nav a:visible")).to_have_count(10)
    page.locator('.site-nav [href="/players/"]').tap()
    expect(page.locator('[name="q"]')).to_be_visible()

    page.set_viewport_size({"width": 1280, "height": 800})
    expect(page.locator(".site-nav a:visible")).to_have_count(10)
    expect(page.locator(".site-nav button")).to_be_hidden()
