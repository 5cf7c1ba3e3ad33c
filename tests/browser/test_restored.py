from django.utils import timezone

from games import actions
from games.inbox.receiving import receive_for
from games.players.accounts import set_language
from tests.browser.audit import barriers
from tests.history.restores.ids import short_ids_afterwards as short_ids_afterwards
from tests.mailing import collect
from tests.playing import fresh, play
from tests.tournaments.running import running_games, started
from zatre_site.backup.rewinding import rewind_site


def test_a_game_that_was_set_back_is_called_off_on_a_phone(open_page, ada, ben):
    (game,) = running_games(started(ada, [ada, ben], rounds=1))
    play(game, 3)
    collect()
    for player in (ada, ben):
        set_language(player, "de")
    rewind_site(timezone.now())
    actions.offer_void(game.pk, ada)
    receive_for(["zatre+lost@localhost"], b"From: ada@example.org\r\n\r\nshow")

    page, found = open_page(ben, "phone"), []
    for mail in collect():
        page.set_content(mail.message.get_body(("html",)).get_content())
        found += barriers(page, mail.header("kind"))
    page.goto(game.get_absolute_url())
    found += barriers(page, "the offer")
    assert not found, "\n".join(found)

    with page.expect_navigation():
        page.locator("form[action$='/void/'] button").click()
    assert fresh(game).status == "finished"
