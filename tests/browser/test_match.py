"""A match's page while it is played, which the walk over all routes sees only before the start."""

from games.players.models import Player
from tests.browser.audit import barriers
from tests.tournaments.matches.sides import resign, side, started
from tournaments.matches import proposals


def test_an_organiser_agrees_to_a_proposal_on_a_phone(open_page):
    home, away = side("Home"), side("Away")
    match = started(home, away, 4, is_duplicate=True)
    resign(match, *home.members[:2])
    proposals.propose(match.pk, away.organiser, away.club.slug, "pause", "Hochwasser", 3)
    Player.objects.update(language="de")
    page = open_page(home.organiser, "phone", locale="de-DE")

    page.goto(match.get_absolute_url())
    page.click("details summary")
    assert not barriers(page, "match")
    page.click("button[name=agree]")

    assert "0 : 1" in page.inner_text(".scoreline")
    assert match.tournament.log.filter(act="paused").exists()
