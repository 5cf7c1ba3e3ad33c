import pytest

from games.players.tokens import issue_token


@pytest.fixture
def call(client):
    def request(player, method, path, body=None):
        headers = {"Authorization": f"Bearer {issue_token(player, 'test')}"}
        send = getattr(client, method.lower())
        options = {} if method == "GET" else {"data": body, "content_type": "application/json"}
        return send(f"/api/v1{path}", headers=headers, **options)

    return request
