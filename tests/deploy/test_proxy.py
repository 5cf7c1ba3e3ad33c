import pytest
from allauth.account.adapter import get_adapter

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def behind_tls(settings):
    settings.SECURE_SSL_REDIRECT, settings.SECURE_SSL_HOST = True, "zatre.example.org"
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")


def test_plain_http_is_redirected(client):
    assert client.get("/", headers={"X-Forwarded-Proto": "http"}).url == "https://zatre.example.org/"


@pytest.mark.parametrize("headers", [{}, {"X-Forwarded-Proto": "https"}])
def test_nothing_else_is(client, headers):
    assert client.get("/", headers=headers).status_code == 200


def test_a_load_balancer_can_ask_for_health_in_plain_and_by_address(client):
    assert client.get("/healthz", headers={"X-Forwarded-Proto": "http", "Host": "192.0.2.9"}).status_code == 200


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.1, 192.0.2.2", "192.0.2.2"),
        (2, "192.0.2.1, 192.0.2.2", "192.0.2.1"),
        (2, "192.0.2.1", "127.0.0.1"),
        (1, "", "127.0.0.1"),
    ],
)
def test_only_our_proxies_name_the_client(client, settings, proxies, forwarded, address):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    request = client.get("/", headers={"X-Forwarded-For": forwarded}).wsgi_request

    assert get_adapter().get_client_ip(request) == address
