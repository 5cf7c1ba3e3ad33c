from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.test_newcomer import fits, press
from tournaments.actions import advance_due
from tournaments.clubs import roster_queue

ROSTER = "Vorname;Nachname;E-Mail\r\nBen;Weiß;ben@example.org\r\nCleo;Müller;cleo@example.org\r\n".encode("cp1252")


def test_an_organiser_founds_a_club_imports_a_roster_and_starts_a_tournament(open_page, screen, ada, ben, cleo):
    page = open_page(ada, screen)
    page.goto("/clubs/")
    press(page, "Found a club", "link")
    page.get_by_label("The club's name").fill("Zatre Friends")
    press(page, "Found the club")
    club = page.url

    press(page, "Import a member list", "link")
    page.get_by_label("Member list").set_input_files({"name": "list.csv", "mimeType": "text/csv", "buffer": ROSTER})
    press(page, "Show the preview")
    press(page, "Invite 2 people")
    roster_queue.invite_waiting()

    page.goto(club)
    press(page, "Open a tournament", "link")
    page.get_by_label("The tournament's name").fill("Spring Open")
    page.get_by_label("Days for each round").fill("12")
    expect(page.get_by_text("Each player has 5 days for a game")).to_be_visible()
    press(page, "Open for entries")
    tournament = page.url

    for member in (ben, cleo):
        theirs = open_page(member, screen)
        theirs.goto(club)
        press(theirs, "Accept")
        press(theirs, "Spring Open", "link")
        press(theirs, "Enter the tournament")

    press(page, "Organise", "link")
    expect(page.get_by_text("2 players cannot play 5 rounds")).to_be_visible()
    page.get_by_label("Rounds to play").fill("1")
    press(page, "Start the tournament")
    advance_due(timezone.now())

    theirs.goto(tournament)
    expect(theirs.get_by_role("heading", name="Your game")).to_be_visible()
    press(theirs, "I am ready")
    press(theirs, "Spring Open, round 1", "link")
    press(theirs, "Rounds", "link")
    expect(theirs.get_by_role("heading", name="Table 1")).to_be_visible()
    assert fits(theirs)
