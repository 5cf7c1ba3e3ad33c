from games.players.models import Player
from tests.browser.audit import barriers
from tournaments.clubs import roster_queue
from tournaments.clubs.actions import found_club
from tournaments.files.roster import Person


def test_the_page_follows_the_invitations_and_then_shows_the_outcome(transactional_db, open_page, ada, ben):
    Player.objects.update(language="de")
    club = found_club(ada, "Zatre Friends")
    club.memberships.create(player=ben, role="declined")
    people = [Person(name, f"{name}@example.org", row) for row, name in enumerate(("dan", "ben", "ada"), 1)]
    page = open_page(ada, locale="de-DE")
    page.goto(roster_queue.queue(club, ada, people, "form").get_absolute_url())

    roster_queue.invite_waiting(most=1)
    page.locator("progress[value='1']").wait_for()
    roster_queue.invite_waiting()
    page.locator(".remarks").wait_for()

    assert "ben@example.org" in page.locator(".remarks").inner_text()
    assert not barriers(page, "the outcome")


def test_the_preview_offers_couples_and_those_without_an_address(transactional_db, open_page, ada):
    Player.objects.update(language="de")
    club = found_club(ada, "Zatre Friends")
    listed = b"Name;E-Mail\nHans Berg;berg@example.org\nGrete Berg;berg@example.org\nWilli Alt;\nErna Alt;\nGus;gus@"
    page = open_page(ada, locale="de-DE")
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"/clubs/{club.slug}/import/")
    page.set_input_files("[type=file]", {"name": "list.csv", "mimeType": "text/csv", "buffer": listed})
    page.locator("main form button").click()
    page.locator("main summary").click()
    assert not barriers(page, "the preview")

    page.locator("main details button").click()
    page.locator("main summary").click()
    page.locator("[name=email_1]").select_option("none")
    page.locator("#confirm .actions button").click()
    page.locator("main summary").click()
    assert not club.imports.exists()
    page.locator("[name=email_1]").select_option("B")
    page.locator("main details button").click()
    page.get_by_label("Grete Berg").check()
    page.get_by_label("Willi Alt").check()
    page.locator("#confirm .actions button").click()
    page.locator("#progress").wait_for()
    assert [row.name for row in roster_queue.waiting()] == ["Hans Berg", "Grete Berg", "Willi Alt"]
