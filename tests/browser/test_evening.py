from playwright.sync_api import expect

from tests.browser.audit import barriers
from tests.browser.test_newcomer import press
from tests.tournaments.evenings import names_at
from tests.tournaments.running import field_of, opened, points
from tournaments.actions import enter_totals
from tournaments.clubs.actions import join
from tournaments.clubs.offline import add_offline_member


def test_a_secretary_types_in_an_evening_on_a_phone(open_page, console_errors, ada):
    evening = opened(ada, venue="table", table_size=4, rounds=2)
    for member in field_of(4):
        join(evening.club, member, quietly=True)
    page = open_page(ada, "phone")
    page.goto(evening.get_absolute_url())
    press(page, "Run the event", "link")
    for name in ("P1", "P2", "P3"):
        page.get_by_label(name).check()
    expect(page.get_by_text("Ticked: 3")).to_be_visible()
    press(page, "Pair round 1")

    press(page, "Table 1", "link")
    for name, total in {"P1": "13", "P2": "98", "P3": "60"}.items():
        page.get_by_role("textbox", name=name).fill(total)
    press(page, "Save the result")
    press(page, "Table 1", "link")
    page.get_by_role("textbox", name="P1").fill("130")
    enter_totals(evening.pk, ada, 1, 1, {"P1": 31, "P2": 98, "P3": 60})
    press(page, "Save the result")
    expect(page.get_by_role("alert")).to_contain_text("P1: now 31. You entered 130.")
    assert "409" in console_errors.pop()
    assert barriers(page, "a stale form") == []
    press(page, "Save the result")
    assert points(evening) == {"P1": 1, "P2": 0.5, "P3": 0}

    page.get_by_role("checkbox", name="P3").uncheck()
    page.get_by_role("checkbox", name="P4").check()
    press(page, "Pair round 2")
    press(page, "Table 1", "link")
    for name in names_at(evening, 2, 1):
        page.get_by_role("textbox", name=name).fill({"P1": "140", "P2": "70", "P4": "101"}[name])
    press(page, "Save the result")
    expect(page.get_by_role("heading", name="All results are in")).to_be_visible()
    assert points(evening) == {"P1": 2, "P2": 0.5, "P3": 0, "P4": 0.5}
    assert barriers(page, "the desk") == []


def test_the_question_about_a_newcomer_is_above_the_pairing_bar(open_page, console_errors, ada):
    evening = opened(ada, venue="table", rounds=2)
    for member in field_of(12):
        join(evening.club, member, quietly=True)
    add_offline_member(evening.club, ada, "Karl Maß")
    page = open_page(ada, "phone")
    page.set_viewport_size({"width": 390, "height": 740})
    page.goto(evening.get_absolute_url())
    press(page, "Run the event", "link")
    page.get_by_text("Someone is not on the list").click()
    page.get_by_role("textbox", name="Name").fill("Mass, Karl")
    press(page, "Add to the list")
    assert "409" in console_errors.pop()

    question = page.get_by_role("group", name="Who is Mass, Karl?").bounding_box()
    assert 0 < question["y"] < page.locator(".at-hand").bounding_box()["y"] - question["height"]
    page.get_by_role("radio").first.check()
    press(page, "Add to the list")
    expect(page.get_by_role("checkbox", name="Karl Maß")).to_be_checked()
