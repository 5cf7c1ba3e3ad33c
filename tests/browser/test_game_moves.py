"""Playing by mouse, touch and keyboard."""

import re

import pytest
from playwright.sync_api import expect

from games import actions
from games.engine.notation import read_move
from games.engine.pieces import piece_name, piece_of
from games.notices import story
from tests.playing import fresh, play, start_game


@pytest.fixture
def game(transactional_db, deal_from, ada, ben):
    deal_from("browser")
    return start_game(ada, ben)


def visit(open_page, game, player, screen="desktop", **options):
    page = open_page(player, screen, **options)
    page.goto(game.get_absolute_url())
    return page


def best_move(game):
    position = fresh(game).position
    move = max(position.legal_moves(), key=lambda move: position.score(move).points)
    return position.rules.split(move), position.score(move)


def cell(page, name):
    return page.locator(f'[data-cell="{name}"]')


def press(locator, screen):
    locator.tap() if screen == "phone" else locator.click()


def free_slot(page, laid):
    return page.locator(f'.hand-slot:not(.is-laid):has([data-piece="{piece_name(piece_of(laid))}"])').first


def grip(laid):
    """The cell of the card's smaller number, and how often the card must be turned."""
    anchor, other = (half.cell for half in sorted(laid, key=lambda half: half.number))
    return anchor, anchor.neighbours().index(other)


def lay_by_pointer(page, screen, laid):
    anchor, turns = grip(laid)
    press(free_slot(page, laid), screen)
    for _ in range(turns):
        press(page.get_by_role("button", name="Turn"), screen)
    expect(cell(page, anchor)).to_have_class(re.compile(r"\bfits(?!-)"))
    press(cell(page, anchor), screen)


def lay_by_keys(page, laid):
    anchor, turns = grip(laid)
    slot = free_slot(page, laid).evaluate("slot => [...slot.parentElement.children].indexOf(slot)")
    page.keyboard.press(str(slot + 1))
    for _ in range(turns):
        page.keyboard.press("r")
    ((start, _),) = read_move(page.evaluate("document.activeElement.dataset.cell") + "=0")
    across, down = anchor.column - start.column, anchor.row - start.row
    for key, count in {"ArrowRight": across, "ArrowLeft": -across, "ArrowDown": down, "ArrowUp": -down}.items():
        for _ in range(count):
            page.keyboard.press(key)
    page.keyboard.press("Enter")


def assert_played(page, game, pieces):
    expect(page.get_by_role("heading", level=1)).to_have_text("Ben to move")
    assert sorted(read_move(game.moves.last().text)) == sorted(half for laid in pieces for half in laid)


@pytest.mark.parametrize("moves_before", [0, 8], ids=["opening", "mid-game"])
def test_by_pointer(open_page, screen, game, ada, moves_before):
    pieces, score = best_move(play(game, moves_before))
    page = visit(open_page, game, ada, screen)
    for laid in pieces:
        lay_by_pointer(page, screen, laid)
    expect(page.locator("#verdict")).to_contain_text(story.earnings(score.sums, score.points, score.super_bonus))
    expect(page.locator("td.scores")).to_have_count(len({each for line in score.lines for each in line.cells}))
    assert score.points > 0
    assert game.moves.count() == moves_before
    press(page.get_by_role("button", name="Play"), screen)
    assert_played(page, game, pieces)


@pytest.mark.parametrize("moves_before", [0, 8], ids=["opening", "mid-game"])
def test_by_keyboard_alone(open_page, screen, game, ada, moves_before):
    pieces, _ = best_move(play(game, moves_before))
    page = visit(open_page, game, ada, screen)
    for _ in range(20):
        page.keyboard.press("Tab")
        if page.locator("td:focus").count():
            break
    for laid in pieces:
        lay_by_keys(page, laid)
    expect(page.get_by_role("button", name="Play")).to_be_focused()
    page.keyboard.press("Enter")
    assert_played(page, game, pieces)


def test_the_marks_are_the_cells_that_the_card_can_cover(open_page, game, ada):
    position = play(game, 10).position
    page = visit(open_page, game, ada)
    for slot, piece in enumerate(position.hands[0]):
        page.locator(".hand-slot").nth(slot).click()
        marked = page.locator(".fits, .fits-turned").evaluate_all("cells => cells.map(cell => cell.dataset.cell)")
        moves = [move for move in position.legal_moves() if piece_of(move) == piece]
        assert set(marked) == {str(half.cell) for move in moves for half in move}


def test_half_an_opening_cannot_be_played_and_undo_takes_cards_back(open_page, game, ada):
    first, second = best_move(game)[0]
    page = visit(open_page, game, ada)
    lay_by_pointer(page, "desktop", first)
    expect(page.get_by_role("button", name="Play")).to_be_disabled()
    lay_by_pointer(page, "desktop", second)
    for halves_left in (2, 0):
        page.get_by_role("button", name="Undo").click()
        expect(page.locator(".is-pending")).to_have_count(halves_left)
        expect(page.locator("#verdict")).to_be_empty()
    expect(page.get_by_label("Your move")).to_have_value("")


def test_a_typed_move_is_tried_on_the_table(open_page, console_errors, game, ada):
    pieces, _ = best_move(game)
    page = visit(open_page, game, ada)
    page.get_by_label("Your move").fill("nonsense")
    page.get_by_role("button", name="Try").click()
    expect(page.get_by_role("alert")).to_contain_text("“nonsense” is not a move")
    assert "422" in console_errors.pop()
    page.get_by_label("Your move").fill(" ".join(f"{at}={number}" for laid in pieces for at, number in laid[::-1]))
    page.get_by_role("button", name="Try").click()
    expect(page.locator(".is-pending")).to_have_count(4)
    page.get_by_role("button", name="Play").click()
    assert_played(page, game, pieces)


def test_without_javascript(open_page, game, ada):
    page = visit(open_page, game, ada, java_script_enabled=False)
    example = page.locator("#move-example code").inner_text()
    page.get_by_label("Your move").fill(example)
    page.get_by_role("button", name="Try").click()
    expect(page.locator(".is-new")).to_have_count(4)
    page.get_by_role("button", name="Play").click()
    assert_played(page, game, [read_move(example)])


def test_a_waiting_page_notices_its_turn(open_page, game, ben):
    page = visit(open_page, game, ben)
    play(game)
    expect(page.get_by_role("heading", level=1)).to_have_text("Your turn", timeout=15_000)


def test_resigning_asks_first(open_page, game, ada):
    page = visit(open_page, game, ada)
    page.get_by_role("link", name="Resign").click()
    assert fresh(game).status == "playing"
    page.get_by_role("button", name="Yes, resign").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ben won.")


def test_the_replay_steps_by_arrow_keys(open_page, game, ben):
    page = visit(open_page, actions.resign(play(game, 3).pk, ben), None)
    page.get_by_role("link", name="Replay move by move").click()
    for key, heading in [("ArrowRight", "Move 1 of 3"), ("ArrowRight", "Move 2 of 3"), ("ArrowLeft", "Move 1 of 3")]:
        page.wait_for_load_state()
        page.keyboard.press(key)
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)
