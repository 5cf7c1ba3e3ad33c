"""The Caddyfile as it is shipped, in front of the site's own idea of who the client is."""

import socket
import subprocess
import threading
from contextlib import closing
from http.client import HTTPConnection
from wsgiref.simple_server import make_server

import pytest
from allauth.account.adapter import get_adapter
from django.core.handlers.wsgi import WSGIRequest

from tests.live.site import CHECKOUT
from tests.live.waiting import eventually, free_port, is_listening
from tests.needs import program
from zatre_site.middleware.proxy import behind_proxy


def name_the_client(environ, start_response):
    start_response("200 OK", [])
    return [behind_proxy(get_adapter().get_client_ip)(WSGIRequest(environ)).encode()]


@pytest.mark.parametrize(("proxies", "client"), [(1, "127.0.0.1"), (2, "198.51.100.7")])
def test_a_cdn_names_the_client_and_nobody_else_does(settings, tmp_path, proxies, client):
    caddy, port, settings.ALLAUTH_TRUSTED_PROXY_COUNT = program("caddy"), free_port(), proxies
    with make_server("127.0.0.1", 0, name_the_client) as site:
        threading.Thread(target=site.handle_request, daemon=True).start()
        text = (CHECKOUT / "deploy/Caddyfile").read_text().replace(":8000", f":{site.server_port}")
        text = text.replace("zatre.example.org {", f"http://127.0.0.1:{port} {{\nbind 127.0.0.1")
        if proxies == 2:
            text = text.replace("# trusted_proxies", "trusted_proxies 127.0.0.1")
        (tmp_path / "Caddyfile").write_text("{\nadmin off\n}\n" + text)
        with subprocess.Popen([caddy, "run"], cwd=tmp_path, env={"HOME": str(tmp_path)}) as process:
            connection = HTTPConnection("127.0.0.1", port, timeout=30)
            try:
                eventually(lambda: is_listening(port), "Caddy")
                connection.request("GET", "/", headers={"X-Forwarded-For": "203.0.113.9, 198.51.100.7"})
                assert connection.getresponse().read().decode() == client
            finally:
                connection.close()
                process.terminate()


def test_a_request_that_fails_is_logged_unless_its_path_holds_a_key(tmp_path):
    caddy, port, log = program("caddy"), free_port(), tmp_path / "log"
    with socket.socket() as stopped_site, log.open("w") as output:
        stopped_site.bind(("127.0.0.1", 0))
        text = (CHECKOUT / "deploy/Caddyfile").read_text().replace(":8000", f":{stopped_site.getsockname()[1]}")
        text = text.replace("zatre.example.org {", f"http://127.0.0.1:{port} {{\nbind 127.0.0.1")
        (tmp_path / "Caddyfile").write_text("{\nadmin off\n}\n" + text.replace("lb_try_duration 10s", ""))
        with subprocess.Popen([caddy, "run"], cwd=tmp_path, env={"HOME": str(tmp_path)}, stderr=output) as process:
            try:
                eventually(lambda: is_listening(port), "Caddy")
                for path in ("/play/SECRET/", "/play/SECRET/preview/?move=1", "/unsubscribe/SECRET/", "/rules/"):
                    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
                        connection.request("GET", path)
                        assert connection.getresponse().status == 502
            finally:
                process.terminate()

    assert "/rules/" in log.read_text()
    assert "connection refused" in log.read_text()
    assert "SECRET" not in log.read_text()
