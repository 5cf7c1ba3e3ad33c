import pytest

from games.players.tokens import holder_of, issue_token
from games.views.preferences import MOST_TOKENS


@pytest.fixture(autouse=True)
def as_ada(client, ada):
    client.force_login(ada)


def test_settings_are_saved(client, ada):
    client.post("/settings/", {"username": "ADA", "display_name": "Ada L.", "time_zone": "Europe/Oslo"})
    ada.refresh_from_db()
    assert (ada.introduction, ada.time_zone, ada.wants_receipts) == ("Ada L. (ADA)", "Europe/Oslo", False)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"username": "BEN"}, "is taken"),
        ({"username": "Bot-Ada"}, "reserved"),
        ({"username": "a b"}, "one word"),
        ({"username": "a½"}, "one word"),
        ({"time_zone": "Mars/Base"}, "valid choice"),
    ],
)
def test_a_bad_setting_changes_nothing(client, ada, ben, change, reason):
    response = client.post("/settings/", {"username": "Ada2", "time_zone": "Europe/Oslo"} | change)
    ada.refresh_from_db()
    assert reason in response.text
    assert (ada.username, ada.time_zone) == ("Ada", "UTC")


@pytest.mark.slow
def test_a_token_is_shown_once_and_works_until_revoked(client, ada):
    response = client.post("/settings/tokens/", {"name": "My bot"})
    token = response.context["new_token"]
    assert token in response.text
    assert token not in client.get("/settings/").text
    assert holder_of(token) == ada
    client.post(f"/settings/tokens/{ada.api_tokens.get().pk}/revoke/")
    assert holder_of(token) is None


@pytest.mark.slow
def test_only_its_owner_revokes_a_token(client, ben):
    token = issue_token(ben, "Ben's")
    client.post(f"/settings/tokens/{ben.api_tokens.get().pk}/revoke/")
    assert holder_of(token) == ben


def test_tokens_are_limited(client, ada):
    for _ in range(MOST_TOKENS):
        issue_token(ada, "Old")
    assert "Revoke one first" in client.post("/settings/tokens/", {"name": "New"}).text
    assert ada.api_tokens.count() == MOST_TOKENS
