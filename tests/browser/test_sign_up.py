import re

from games.outbox.delivery import deliver_due
from games.players.accounts import owner_of
from tests.browser.audit import barriers

PASSWORD = "ten-eleven-twelve"


def test_a_typo_is_corrected_and_confirmed_on_another_phone(open_page, mailoutbox):
    first, second = (open_page(screen="phone", locale="de-DE", timezone_id="Europe/Berlin") for _ in range(2))

    def submit(page, **fields):
        for name, value in fields.items():
            page.fill(f"[name={name}]", value)
        with page.expect_navigation():
            page.locator("main form button").click()

    first.goto("/accounts/signup/")
    submit(first, username="Käthe", email="kaethe.schmidt-hohenlohe@exmaple.org", password1=PASSWORD)
    found = barriers(first, "the offer to correct")
    first.click("a[href$='?correct']")
    submit(first, email="kaethe@example.org", password1=PASSWORD)

    deliver_due()
    second.goto(re.search(r"https?://\S+", mailoutbox[-1].body)[0])
    found += barriers(second, "a confirmation that asks for the password")
    submit(second, password=PASSWORD)
    assert second.request.get("/settings/", max_redirects=0).ok
    player = owner_of("kaethe@example.org")
    assert (player.username, player.language, player.time_zone) == ("Käthe", "de", "Europe/Berlin")
    assert player.check_password(PASSWORD)
    assert not found, "\n".join(found)
