"""A puzzle and free moves, by touch on a phone and in German."""

from playwright.sync_api import expect

from games import actions
from games.engine.pieces import piece_name, piece_of
from games.history.reviews.puzzles import find_problem, puzzles_of
from games.jobs.sweep import sweep_all
from games.players.models import Player
from tests.browser.audit import barriers
from tests.mailing import answer, only, sent
from tests.playing import play, start_game


def test_a_hint_a_solution_and_the_bots_advice(open_page, ada, ben, deal_from):
    deal_from("puzzles")
    Player.objects.update(language="de")
    for moves in (4, 8):
        sent()
        game = actions.resign(play(start_game(ada, ben, rules="board"), moves).pk, ben)
        sweep_all()
    last = only(sent(), "finished", ada)
    problem = find_problem(ada, game.pk, puzzles_of(ada).filter(game=game).last().number)
    page = open_page(Player.objects.get(pk=ada.pk), screen="phone", reduced_motion="reduce")
    page.goto(problem.puzzle.get_absolute_url())
    page.locator("[name=hint]").tap()
    expect(page.locator("#hints")).to_be_visible()
    for laid in problem.rules.split(problem.best):
        page.locator(f'.hand-slot:not(.is-laid):has([data-piece="{piece_name(piece_of(laid))}"])').first.tap()
        page.locator(f'[data-cell="{laid[0].cell}"]').tap()
    expect(page.locator("#verdict .is-scoring")).to_be_visible()
    found = barriers(page, "a hint")
    page.locator("#play").tap()
    expect(page.locator("#answer h2")).to_contain_text("✓")
    found += barriers(page, "solved")

    page.locator("a[href$='/explore/']").tap()
    for count in (1, 2):
        page.locator("[name=ask]").tap()
        expect(page.locator("#verdict .verdict")).to_be_visible()
        expect(page.locator(".is-pending")).to_have_count(2)
        page.locator("#play").tap()
        expect(page.locator(".game-story li")).to_have_count(count)
    found += barriers(page, "free moves")

    page.goto(ada.get_absolute_url())
    found += barriers(page, "the share")
    (puzzle,) = answer(last, "Rätsel")
    page = open_page()
    for mail in (puzzle, *answer(puzzle, "Lösung")):
        page.set_content(mail.message.get_body(("html",)).get_content())
        found += barriers(page, "a puzzle's mail")
    assert not found, "\n".join(found)
