import re

from playwright.sync_api import expect

from games import actions
from games.inbox.unread import read_unread
from games.models import Game
from games.outbox.delivery import deliver_due
from games.players.accounts import owner_of
from tests.mailing import use_trial_mailbox
from tests.playing import a_legal_move, fresh


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def press(page, name, role="button"):
    assert fits(page)
    with page.expect_navigation():
        page.get_by_role("main").get_by_role(role, name=name).first.click()


def test_a_newcomer_signs_up_and_plays_a_first_move_by_mail(open_page, screen, ada, settings, tmp_path):
    use_trial_mailbox(settings, tmp_path)
    page = open_page(screen=screen, timezone_id="Europe/Oslo")
    page.goto("/")
    press(page, "Sign up and play", "link")
    page.get_by_label("Player name").fill("Kim")
    page.get_by_label("E-mail address").fill("kim@example.org")
    page.get_by_label("Password").fill("ten-eleven-twelve")
    press(page, "Sign up")
    deliver_due()
    press(page, "Open the trial mailbox", "link")
    press(page, "Confirm your address", "link")
    with page.expect_navigation():
        page.frame_locator("iframe").get_by_role("link", name="Confirm my address").click()
    press(page, "Confirm")
    assert owner_of("kim@example.org").time_zone == "Europe/Oslo"

    press(page, "Play the computer", "link")
    press(page, "Create the game")
    game = Game.objects.get()
    deliver_due()
    page.goto("/mailbox/")
    press(page, "bot-easy", "link")
    page.get_by_label("Your reply").fill(a_legal_move(game))
    press(page, "Send the reply")
    read_unread()
    assert fresh(game).turn == 2

    invitation = actions.challenge(ada, ["Kim"], actions.Terms())
    page.goto("/")
    press(page, "Accept")
    expect(page).to_have_url(re.compile(f"{invitation.get_absolute_url()}$"))
    assert fresh(invitation).status == "playing"
