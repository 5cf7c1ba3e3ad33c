"""A couple logs in on a phone, in German."""

import re

from games.players.accounts import add_player
from tests.browser.audit import barriers
from tests.mailing import collect, only


def test_a_code_asks_who_is_there(open_page, ada):
    add_player("Otto", ada.email, may_share=True)
    page = open_page(screen="phone", locale="de-DE")
    page.goto("/accounts/login/code/")
    page.fill("[name=email]", ada.email)
    page.press("[name=email]", "Enter")
    page.wait_for_selector("[name=code]")
    page.fill("[name=code]", re.search(r"Your code is (\S+)", only(collect(), "account").text)[1])
    page.press("[name=code]", "Enter")
    page.wait_for_url("**/who/")
    assert not barriers(page, "choose_player")
    page.get_by_role("button", name="Otto").click()
    page.wait_for_url(lambda url: "/who/" not in url)
    page.goto("/accounts/email/")
    assert "address with Ada" in page.inner_text("main")
