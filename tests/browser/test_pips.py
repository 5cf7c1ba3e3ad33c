"""Pips, the last move's motion and the podium, as a browser draws them."""

from tests.browser.audit import barriers
from tests.playing import play
from tests.tournaments.running import end_round, field_of, running_games, started

# For each face: its number, the pips that are drawn, and whether the digit shows.
FACES = """() => [...document.querySelectorAll("[data-n]")].map(face => {
  const { boxShadow, backgroundColor, content } = getComputedStyle(face, "::before");
  const pips = content === "none" ? 0 : boxShadow.split("rgb").length - 1 + (backgroundColor !== "rgba(0, 0, 0, 0)");
  return [Number(face.textContent), pips, getComputedStyle(face).fontSize !== "0px"];
})"""
MOTION = "getComputedStyle(document.querySelector('.is-new')).animationName"


def test_each_number_has_its_pips_unless_digits_are_chosen_or_a_cell_is_tiny(open_page):
    page = open_page()
    page.goto("/rules/")
    pips = {(number, number, False) for number in range(7)}
    for medium in ({"media": "print"}, {"media": "screen", "forced_colors": "active"}, {"forced_colors": "none"}):
        page.emulate_media(**medium)
        assert set(map(tuple, page.evaluate(FACES))) == pips, medium

    page.locator(".layout").first.evaluate("layout => layout.style.setProperty('--cell', '14px')")
    assert [3, 0, True] in page.evaluate(FACES)

    with page.expect_navigation():
        page.get_by_role("button", name="Digits").click()
    assert page.url.endswith("/rules/")
    assert set(map(tuple, page.evaluate(FACES))) == {(number, 0, True) for number in range(7)}


def test_the_last_move_is_put_down_unless_motion_is_switched_off(open_page, game):
    page = open_page()
    page.goto(play(game).get_absolute_url())
    assert page.evaluate(MOTION) == "put-down"

    page.emulate_media(reduced_motion="reduce")
    assert page.evaluate(MOTION) == "none"


def test_a_front_page_with_tables_and_a_podium_has_no_barrier(open_page, ada):
    tournament = started(ada, field_of(4), rounds=1)
    play(running_games(tournament)[0], 2)
    visitor, player = open_page(locale="de"), open_page(ada)
    visitor.goto("/")
    end_round(tournament)
    player.goto("/")

    assert (visitor.locator(".gallery li").count(), player.locator(".podium li").count()) == (1, 2)
    assert not barriers(visitor, "visitor") + barriers(player, "player")
