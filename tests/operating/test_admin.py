import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games import actions
from games.clocks.outages import heartbeats
from games.clocks.outages.models import Cause
from games.inbox.models import Incoming
from games.inbox.unread import read_unread
from games.models import Game
from games.outbox.models import Mail
from games.players.models import Player
from games.social.chat.models import Report
from tests.mailing import answer, collect, only
from tests.playing import fresh, start_game
from tests.tournaments.leagues import running as leagues
from tests.tournaments.running import started
from zatre_site.admin import site

pytestmark = pytest.mark.both_databases


def url(model, view, *arguments):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=arguments)


def act(client, action, rows):
    form = {"action": action, "_selected_action": [row.pk for row in rows]}
    assert client.post(url(type(rows[0]), "changelist"), form).status_code == 302


def busy_game(ada, ben):
    game = start_game(ada, ben)
    actions.say(game.pk, ada, "<b>rude</b>")
    Report.objects.create(game=game, seat=0, reporter=ben)
    mail = only([mail for mail in collect() if mail.header("game") == str(game.pk)], "turn")
    answer(mail, mail.example)
    return game


@pytest.fixture
def world(ada, ben):
    game = busy_game(ada, ben)
    club = started(ada, [ada, ben], rounds=1).club
    leagues.started(ada, [ada, ben], club=club)
    heartbeats.begin(Cause.LISTENING)
    return game


@pytest.mark.slow
def test_every_page_opens_holds_no_secret_and_changes_nothing(staff_client, world):
    pages = staff_client.get("/admin/").text
    for model in site._registry:
        row = model.objects.order_by("pk").first()
        for path in (url(model, "changelist"), url(model, "changelist") + "?q=ada", url(model, "change", row.pk)):
            response = staff_client.get(path)
            assert response.status_code == 200, path
            pages += response.text
        for path in (url(model, "add"), url(model, "change", row.pk), url(model, "delete", row.pk)):
            assert staff_client.post(path, {"post": "yes"}).status_code == 403

    secrets = [world.seed, *Mail.objects.values_list("token", flat=True), world.ordered_seats[0].player.password]
    assert [secret for secret in secrets if secret in pages] == []
    assert "&lt;b&gt;rude" in pages
    assert staff_client.get(url(Game, "changelist") + "?seed__startswith=a").status_code == 400
    assert staff_client.get(url(Game, "changelist") + "?status__exact=playing").status_code == 200
    assert staff_client.get(url(Player, "changelist") + "?mail=paused&is_active__exact=1").status_code == 200


@pytest.mark.slow
def test_longer_lists_take_no_more_queries(staff_client, world, ada, cleo):
    def counts():
        found = {}
        for model in site._registry:
            with CaptureQueriesContext(connection) as queries:
                staff_client.get(url(model, "changelist"))
            found[model] = len(queries)
        return found

    before = counts()
    busy_game(ada, cleo)
    assert counts() == before


def test_a_player_is_found_by_a_second_address(staff_client, ada, ben):
    ben.emailaddress_set.create(email="work@firm.example")
    assert list(staff_client.get(url(Player, "changelist") + "?q=firm").context["cl"].result_list) == [ben]


def test_a_reply_refused_while_deactivated_can_be_read_again_but_only_once(staff_client, staff, game, ada):
    mail = only(collect(), "turn")
    act(staff_client, "deactivate", [ada, staff])
    assert list(Player.objects.filter(is_active=False)) == [ada]
    answer(mail, mail.example)
    act(staff_client, "reactivate", [ada])
    for expected in (1, 0):
        act(staff_client, "read_again", Incoming.objects.all())
        assert read_unread() == expected
    assert fresh(game).turn == 2


def test_mail_flows_again(staff_client, game, ada):
    collect()
    Mail.objects.filter(notice="turn").update(state="failed")
    code = Mail.objects.create(notice="account", state="failed", address="x@example.org")
    act(staff_client, "retry", Mail.objects.all())
    assert only(collect(), "turn", ada)
    assert Mail.objects.get(pk=code.pk).state == "failed"

    Player.objects.filter(pk=ada.pk).update(dead_address=ada.email)
    act(staff_client, "resume_mail", [ada])
    assert only(collect(), "turn", ada)


@pytest.mark.slow
def test_a_report_is_settled(staff_client, world):
    act(staff_client, "settle", Report.objects.all())
    assert Report.objects.get().is_settled
