import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.history.archive import downloads
from games.lib.limits.rates import HOUR, Rate
from games.views import archive
from tests.history.archive.finding import download, finished
from tests.playing import play_out


@pytest.mark.slow
def test_replay_checks_each_game_of_a_download(client, ada, ben, game, tmp_path):
    whole = play_out(game)
    finished(ada, ben)
    file, out = tmp_path / "games.jsonl", StringIO()
    file.write_bytes(download(client, "player=Ada") + b"\n{}\n")
    with pytest.raises(CommandError, match=r"games\.jsonl, line 4: This is not a game record"):
        call_command("replay", str(file), "--json", stdout=out)
    assert [json.loads(line).get("totals") for line in out.getvalue().splitlines()] == [
        [0, 0],
        whole.position.totals,
        None,
    ]


def test_a_download_is_read_a_batch_at_a_time(client, ada, ben, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(downloads, "BATCH_SIZE", 2)
    for _ in range(5):
        finished(ada, ben)
    response = client.get("/archive/download/?player=Ada")
    assert response["Content-Disposition"] == 'attachment; filename="zatre-ada.jsonl"'
    for size in (2, 2, 1):
        with django_assert_num_queries(5):
            assert next(response.streaming_content).count(b"\n") == size


def test_downloads_are_limited(client, db, monkeypatch, settings):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(archive, "DOWNLOADS", Rate("download", 1, HOUR))
    assert [client.get("/archive/download/").status_code for _ in range(2)] == [200, 429]
