"""Single games on each of the two stacks. The tests share one site per stack."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import count

import pytest

from tests.live.post import Post
from tests.live.services import Postgres, Redis
from tests.live.site import FAST_SWEEP, Site
from tests.live.waiting import eventually


@pytest.fixture(scope="module", params=["embedded", "postgres-and-redis"])
def stack(request):
    return request.param


@pytest.fixture(scope="module")
def post(stack):
    server = Post()
    server.open()
    yield server
    server.close()


@pytest.fixture(scope="module")
def site(stack, post, tmp_path_factory):
    with ExitStack() as cleanup:
        settings = dict(FAST_SWEEP)
        if stack != "embedded":
            postgres, redis = Postgres(), Redis()
            postgres.start("-c fsync=off")
            cleanup.callback(postgres.remove)
            redis.start()
            cleanup.callback(redis.stop)
            settings |= {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        running = Site(tmp_path_factory.mktemp("site"), post, **settings)
        cleanup.callback(running.kill)
        running.start()
        running.add_players("Ada", "Cleo", "Dag")
        yield running


def test_a_whole_game_by_reply_alone_replays_to_the_same_totals(site, post, tmp_path):
    rules = "card" if "REDIS_URL" in site.environment else "board"
    game = site.api(
        "Ada", "POST", "/games", {"rules": rules, "length": "short", "opponents": ["Ben <ben@example.org>"]}
    )["id"]
    site.reply(post.wait_for("ben@example.org", kind="invitation"), "accept")
    get_mails = partial(post.matching, game=game)

    for turn in count(1):
        news = eventually(lambda t=turn: get_mails(kind="turn", turn=t) or get_mails(kind="finished"), "mail")
        if news[0].header("kind") == "finished":
            break
        site.reply(news[0], news[0].example)

    result = post.wait_for("ben@example.org", kind="finished").text
    mailed = [int(re.search(rf"^{name}: (\d+) point", result, re.MULTILINE)[1]) for name in ("Ada", "Ben")]
    record = tmp_path / "record.json"
    record.write_text(json.dumps(site.api("Ada", "GET", f"/games/{game}/record")))
    replayed = json.loads(site.run("replay", record, "--json").stdout)
    assert (replayed["totals"], replayed["finished"], len(replayed["turns"])) == (mailed, True, turn - 1)
    eventually(lambda: len(get_mails(kind="played")) == 6, "receipts for each player's first three moves")
    assert len(get_mails(kind="turn")) == turn - 1
    assert "Traceback" not in site.log


def test_beat_reminds_and_then_ends_an_overdue_turn(site, post):
    game = site.start_game("Cleo", "Dag", hours_per_move=8 / 3600)

    assert "Cleo ran out of time" in post.wait_for("dag@example.org", kind="finished").text
    assert post.matching("cleo@example.org", kind="reminder")
    assert site.api("Dag", "GET", f"/games/{game}")["places"] == [2, 1]


def test_twenty_submissions_at_once_play_one_move(site):
    game = site.start_game("Cleo", "Dag")
    moves = site.api("Cleo", "GET", f"/games/{game}/legal-moves")["moves"][:20]

    def submit(move):
        return site.request("POST", f"/api/v1/games/{game}/moves", {"turn": 1, "move": move}, "Cleo")[0]

    with ThreadPoolExecutor(20) as pool:
        assert sorted(pool.map(submit, moves)) == [200] + [409] * 19
    state = site.api("Dag", "GET", f"/games/{game}")
    assert (state["turn"], len(state["cells"])) == (2, 4)
