import pytest


@pytest.mark.parametrize(
    "path",
    ["/", "/nowhere", "/api/v1/games", "/static/games/icon.svg", "/api/v1/docs", "/api/v1/openapi.json", "/healthz"],
)
def test_every_answer_forbids_foreign_and_inline_code(client, db, path):
    response = client.get(path)
    policy = dict(rule.split(" ", 1) for rule in response["Content-Security-Policy"].split("; "))

    assert {policy[name] for name in ("default-src", "frame-ancestors", "base-uri")} == {"'none'"}
    assert {policy[name] for name in ("script-src", "style-src", "form-action")} == {"'self'"}
    assert ("data:" in policy["img-src"]) == (path == "/api/v1/docs")
    assert "frame-src" not in policy
    assert (response["X-Content-Type-Options"], response["Referrer-Policy"]) == ("nosniff", "same-origin")
