"""Every page and the main mails meet WCAG 2.2 AA, as far as a program can tell. In German, whose words are longest."""

from urllib.parse import urlsplit

import pytest

from games import actions
from games.history.ratings.updating import catch_up
from games.models import Game
from games.outbox import trial
from games.outbox.delivery import deliver_due
from games.outbox.unsubscribing import unsubscribe_link
from games.players.consent import ask_to_share
from games.players.guests import guest_key
from games.players.login_links import login_key
from games.players.models import Player
from games.turn_links import turn_link
from tests.access.world import OPPONENT, OWNER, build_world, path_to, routes
from tests.browser.audit import barriers
from tests.browser.test_phone import sprawl
from tests.mailing import answer, collect, only, use_trial_mailbox
from tests.playing import a_legal_move, fresh, play, play_out, start_game
from tests.tournaments.friendly import route_arguments
from tests.tournaments.running import field_of, started
from tests.tournaments.solos import games_of, past_its_last_day, play_best, solo
from tournaments.actions import Plan, open_tournament
from tournaments.clubs.actions import found_club
from tournaments.models import Club

LEFT_OUT = {"admin", "api:openapi-view", "mailbox_html", "tournament_position"}
"""Libraries draw Django's admin and the API's docs. No script runs in a mail's sandbox, so mails have a test apart.

So has a position of a solo duplicate, which the world lacks."""
NO_PAGE = """next_game take_mail take_bounce game_preview learn_preview game_move game_accept game_decline
    game_cancel game_ready game_mute game_unmute game_report game_note game_give_time game_forgive game_say game_rematch
    play_preview game_plan_preview game_drop_plan puzzle_preview explore_preview
    pair_round unpair_round end_before_round
    game_void join_league leave_league enter_tournament withdraw_from_tournament ask_for_bye take_back_bye"""
"""These redirect, or give a part of a page. Any other route must be audited, or prove to give no HTML."""
AFTER_A_FORM = "choose_player account_confirm_login_code account_confirm_reauthentication_code"


@pytest.fixture(autouse=True)
def steady(transactional_db, deal_from, settings):
    deal_from("browser")
    settings.RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS = False


@pytest.fixture
def open_german(open_page):
    def open_german(player=None):
        Player.objects.update(language="de")
        return open_page(player, locale="de-DE", reduced_motion="reduce")

    return open_german


@pytest.fixture
def world(settings, tmp_path):
    use_trial_mailbox(settings, tmp_path)
    settings.HAS_TRIAL_MAILBOX = True
    world = build_world()
    Player.objects.filter(pk=world.players[OWNER].pk).update(is_staff=True)
    catch_up()  # Without ratings a profile has no tables.
    deliver_due()
    return world


def link_key(game):
    return turn_link(game, game.mover.player).split("/")[-2]


def paths(world):
    """For each route, an address that names something real."""
    guest = {player.guest_address: guest_key(player) for player in Player.objects.all() if player.is_guest}
    finished = {"game_id": Game.objects.get(status="finished").pk}
    planned = start_game(world.players[OWNER], world.players[OPPONENT])
    played_key = link_key(fresh(planned))
    play(planned)
    waiting = open_tournament(Club.objects.get(slug=world.arguments["slug"]), world.players[OWNER], Plan("Cup", 3))
    special = {
        **dict.fromkeys(["game_replay", "game_deal", "game_record", "explore"], finished),
        "puzzle": world.puzzle,
        **{name: {"game_id": world.imported} for name in ("imported_game", "imported_move", "imported_record")},
        "invitation": {"game_id": world.games["invitation"].pk, "key": guest["game-guest@private.example"]},
        "club_invitation": {"key": guest["club-guest@private.example"]},
        "unsubscribe": {"key": urlsplit(unsubscribe_link(world.players[OWNER].pk)).path.split("/")[-2]},
        "login_link": {"key": login_key(Player.objects.get(pk=world.players[OWNER].pk))},
        "play": {"key": link_key(fresh(world.games["private"]))},
        "sharing_invitation": {"key": guest_key(ask_to_share(world.players[OWNER], "Otto"))},
        "play_done": {"key": played_key},
        **route_arguments(world.players[OWNER], world.players[OPPONENT]),
        "game_plan": {"game_id": planned.pk},
        "calendar": {"key": world.players[OWNER].calendar_key},
        "correct_result": {"game_id": world.games["sealed"].pk},
        **dict.fromkeys(["table_notes", "desk", "type_totals"], world.typed_table),
        "change_terms": {"tournament_id": waiting.pk},
        "tournament_round": {"round_number": 1},
    }
    newest = trial.numbers()[0]
    for name, pattern in routes():
        if name not in LEFT_OUT and not name.startswith("api:"):
            mail = {"number": newest, "since": newest + 1} if name.startswith("mailbox") else {}
            yield name, path_to(pattern, world.arguments | mail | special.get(name, {}))


def test_a_tournament_whose_games_start_together(ada, open_german):
    tournament = started(ada, [ada, *field_of(3)], system="round_robin", all_at_once=True)
    page = open_german(ada)
    opening = only(collect(), "round", ada)
    assert page.goto(tournament.get_absolute_url()).ok
    found = barriers(page, "overview")
    page = open_german()
    page.set_content(html_of(opening))
    assert not [*found, *barriers(page, "opening mail")]


def test_a_solo(ada, open_german):
    game, page = play(actions.start_solo(ada, actions.Terms()), 2), open_german(ada)
    mails, found = collect(), []
    for path in ("/", game.get_absolute_url(), urlsplit(turn_link(game, ada)).path):
        assert page.goto(path).ok
        found += barriers(page, path)
    play_out(game)
    for path in (game.get_absolute_url(), f"{game.get_absolute_url()}moves/2/?top"):
        assert page.goto(path).ok
        found += barriers(page, path)
    page = open_german()
    for kind, mail in {mail.header("kind"): mail for mail in [*mails, *collect()]}.items():
        page.set_content(html_of(mail))
        found += barriers(page, kind)
    assert not found


def test_a_solo_duplicate(ada, ben, open_german):
    tournament = solo(ada, [ada, ben])
    page, home, found = open_german(ada), tournament.get_absolute_url(), []
    opening = only(collect(), "round", ada)
    play_best(games_of(tournament, ada)[0], 3)
    play(games_of(tournament, ben)[0], 3)
    past_its_last_day(tournament)
    for path in (home, f"{home}rounds/1/", f"{home}rounds/1/moves/3/", f"{tournament.club.get_absolute_url()}year/"):
        assert page.goto(path).ok
        found += barriers(page, path)
    page = open_german()
    page.set_content(html_of(opening))
    assert not [*found, *barriers(page, "opening mail")]


def test_every_page(world, open_german):
    with_password = world.players[OPPONENT]
    with_password.set_password("a long enough password")
    with_password.save()
    owner, opponent, visitor = open_german(world.players[OWNER]), open_german(with_password), open_german()
    found, unseen = [], set()
    for name, path in paths(world):
        for page in (owner, visitor, opponent):
            response = page.request.get(path, max_redirects=0)
            is_page = response.status == 200 and response.headers["content-type"].startswith("text/html")
            if is_page:
                page.goto(path)
                found += barriers(page, name)
            if response.status in (200, 204, 405):
                break
        else:
            unseen.add(name)
    more = [(visitor, "/"), (visitor, world.games["running"].get_absolute_url())]
    more += [(owner, world.games["invitation"].get_absolute_url())]
    more += [(owner, path_to(dict(routes())["organise"], {"tournament_id": world.in_review}))]
    more += [(opponent, world.games["invitation"].get_absolute_url())]
    by_invitation = found_club(world.players[OWNER], "By Invitation", is_open=False)
    cup = open_tournament(by_invitation, world.players[OWNER], Plan("Cup", 3))
    more += [(opponent, by_invitation.get_absolute_url()), (opponent, cup.get_absolute_url())]
    for page, path in more:
        assert page.goto(path).ok
        found += barriers(page, path)

    assert not found, "\n".join(found)
    assert unseen == {*NO_PAGE.split(), *AFTER_A_FORM.split()}
    assert owner.locator("html").get_attribute("lang") == "de"
    assert 'id="head-to-head"' in owner.request.get(world.players[OWNER].get_absolute_url()).text()


@pytest.mark.parametrize("rules", ["card", "board"])
def test_the_states_of_a_game(open_german, console_errors, ada, ben, rules):
    game = sprawl(start_game(ada, ben, rules=rules), 10)
    actions.say(game.pk, ben, "Good luck")
    page = open_german(ada)
    page.goto(game.get_absolute_url())
    page.locator(".hand-slot").first.click()
    found = barriers(page, "a piece picked")

    page.locator("#move").fill(a_legal_move(game))
    page.locator("#try").click()
    page.locator(".verdict").wait_for()
    found += barriers(page, "a move tried")

    page.locator("#move").fill("nonsense")
    with page.expect_navigation():
        page.locator("#play").click()
    page.locator(".refusal").wait_for()
    assert "422" in console_errors.pop()
    found += barriers(page, "a refusal")

    actions.resign(game.pk, ben)
    for path in (game.get_absolute_url(), f"/games/{game.pk}/moves/9/"):
        assert page.goto(path).ok
        page.locator("details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
        found += barriers(page, path)
    assert not found, "\n".join(found)


def test_forms_with_errors_and_error_pages(open_german, console_errors, ada):
    member, visitor = open_german(ada), open_german()
    path, found = {name: path_to(pattern, {}) for name, pattern in routes()}, []
    for page, name in [
        (visitor, "account_signup"),
        (visitor, "account_login"),
        (member, "new_game"),
        (member, "new_club"),
    ]:
        page.goto(path[name])
        with page.expect_navigation():
            page.locator("main form[method=post]").first.evaluate("form => form.submit()")
        page.locator(".errorlist, .notice.error").first.wait_for()
        found += barriers(page, f"{name} with errors")

    visitor.goto(path["account_request_login_code"])
    visitor.locator("input[type=email]").fill(ada.email)
    visitor.keyboard.press("Enter")
    visitor.wait_for_url(f"**{path['account_confirm_login_code']}")
    found += barriers(visitor, "account_confirm_login_code")

    member.goto(path["account_request_reauthentication_code"])
    member.locator("main form[method=post] button").first.click()
    member.wait_for_url(f"**{path['account_confirm_reauthentication_code']}*")
    found += barriers(member, "account_confirm_reauthentication_code")

    assert member.goto("/nowhere/").status == 404
    found += barriers(member, "404")
    assert visitor.goto(path["play"]).status == 404
    found += barriers(visitor, "an ended link")
    member.goto(path["new_club"])
    member.context.clear_cookies(name="csrftoken")
    with member.expect_navigation() as stale:
        member.locator("main form").evaluate("form => form.submit()")
    assert stale.value.status == 403
    found += barriers(member, "403")

    console_errors[:] = [error for error in console_errors if "the server responded with a status of 4" not in error]
    assert not found, "\n".join(found)


def test_the_main_mails(open_page, ada, ben):
    build_world()
    mails = collect()
    for rules in ("card", "board"):
        game = play(start_game(ada, ben, rules=rules, options={"length": "short"}), 10)
        actions.say(game.pk, ben, "Good luck")
        turn = only(collect(), "turn", ada)
        mails += [turn, *answer(turn, "1/1 A1 right"), *answer(turn, turn.example)]
    play_out(game)
    mails += collect()
    page, found = open_page(), []
    one_of_each = {(mail.header("kind"), "bgcolor" in html_of(mail)): mail for mail in mails}
    for kind, mail in one_of_each.items():
        page.set_content(html_of(mail))
        assert page.locator("img").count() == 0
        found += barriers(page, kind)
    assert len(one_of_each) > 6
    assert not found, "\n".join(found)


def html_of(mail):
    return mail.message.get_body(("html",)).get_content()


def test_the_audit_finds_what_it_looks_for(open_page):
    page = open_page()
    page.set_content(
        "<style>@media (prefers-color-scheme: dark) { p { color: #ddd } }</style>"
        '<p style="width: 400px">Pale in the dark</p><button>Small</button>'
        '<div style="width: 3em; overflow: hidden">Registrieren</div>'
    )
    found = "\n".join(barriers(page, "bad"))
    for barrier in ("dark: color-contrast", "under 44 px", "too wide at 390", "Registrieren</div> is cut at 390"):
        assert barrier in found
    assert "light: color-contrast" not in found
