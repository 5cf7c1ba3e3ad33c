from games.players.models import Player
from tests.browser.audit import barriers
from tests.tournaments.running import field_of, started


def test_a_vacation_is_previewed_and_booked_and_its_bye_is_one_tap(transactional_db, open_page, ada):
    tournament = started(ada, [ada, *field_of(3)], days_per_round=24)
    Player.objects.update(language="de")
    page = open_page(ada, locale="de-DE", reduced_motion="reduce")
    page.goto("/settings/vacation/")
    page.locator("[name=days]").fill("21")

    found = []
    for state, button in (
        ("preview", "#days button"),
        ("booked", "main form[method=post] button"),
        ("bye", "[formaction]"),
    ):
        with page.expect_navigation():
            page.locator(button).first.click()
        found += barriers(page, state)
    page.goto(f"/tournaments/{tournament.pk}/organise/")
    found += barriers(page, "who is away")

    assert not found, "\n".join(found)
    assert tournament.rounds.get(number=2).sittings.get().is_away
