"""Idle connections and stalled uploads lock nobody out."""

import json
import resource
import socket
import subprocess
import sys
from contextlib import ExitStack
from http.client import HTTPConnection

import pytest

from tests.live.site import CHECKOUT
from tests.live.waiting import eventually, is_listening
from zatre_site.serving import uploads

STALLED = b"POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\nCookie: csrftoken=%s\r\n" % (b"a" * 32) + (
    b"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 1000\r\n\r\nlogin="
)


@pytest.fixture
def crowd():
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(limits[0], 4096), limits[1]))
    with ExitStack() as stack:

        def gather(port, count, words=b""):
            clients = []
            for _ in range(count):
                clients.append(stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=20)))
                clients[-1].sendall(words)
            return clients

        yield gather
    resource.setrlimit(resource.RLIMIT_NOFILE, limits)


@pytest.fixture(params=["up", "web"])
def site(request, new_site, post):
    site = new_site(post)
    site.add_players("Ada", "Ben")
    flag = f"--mail-port={site.mail_port}" if request.param == "up" else "--workers=1"
    command = [sys.executable, "-m", "tests.live.short_timeout", request.param, f"--port={site.port}", flag]
    with (site.folder / "up.log").open("ab") as log:
        site.process = subprocess.Popen(command, cwd=CHECKOUT, env=site.environment, stdout=log, stderr=log)
    try:
        eventually(site._is_ready, "the site to start", seconds=180)
        yield site
    finally:
        site.process.terminate()
        site.process.wait()


def last_words(client):
    """Fails by timeout unless the server hangs up."""
    try:
        return client.makefile("rb").read()
    except ConnectionResetError:
        return b""


def test_the_site_works_among_silent_clients_and_drops_them(site, crowd, post):
    """One test for all checks, because starting the site is the slow part."""
    check_requests_pass_idle_connections(site, crowd)
    silent_clients = [crowd(site.port, 1, words)[0] for words in (b"", b"GET / HT", STALLED)]
    check_move_passes_idle_connections(site, crowd, post)
    check_bodies_arrive_whole_or_not_at_all(site, crowd)

    assert {last_words(client)[:12] for client in silent_clients} <= {b"", b"HTTP/1.1 408"}
    assert "Traceback" not in site.log


def check_requests_pass_idle_connections(site, crowd):
    crowd(site.port, uploads.MOST_WAITING + 50, STALLED)
    crowd(site.port, 1100)
    assert site.request("GET", "/healthz") == (200, b"ok\n")
    # A server that stopped accepting would answer too, after the client timeout, but it logs the cause.
    assert "Too many open files" not in site.log
    assert "reached the connection limit" not in site.log


def check_move_passes_idle_connections(site, crowd, post):
    game = site.start_game("Ada", "Ben")
    if is_listening(site.mail_port):
        turn = post.wait_for(kind="turn")
        crowd(site.mail_port, 1100)
        site.reply(turn, turn.example)
        eventually(lambda: site.api("Ada", "GET", f"/games/{game}")["turn"] == 2, "the move")


def check_bodies_arrive_whole_or_not_at_all(site, crowd):
    head = f"POST /api/v1/clubs HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {site.tokens['Ada']}\r\n".encode()
    for rest in (
        b'Content-Length: 99\r\n\r\n{"name":"Kiel"}',
        b'Transfer-Encoding: chunked\r\n\r\nf\r\n{"name":"Kiel"}\r\n',
    ):
        (cut_short,) = crowd(site.port, 1, head + rest)
        cut_short.shutdown(socket.SHUT_WR)
        assert last_words(cut_short)[:12] in (b"", b"HTTP/1.1 400", b"HTTP/1.1 408")
    (large,) = crowd(site.port, 1, head + b"Content-Length: %d\r\n\r\n" % (uploads.LARGEST_BODY + 1))

    assert large.recv(12) == b"HTTP/1.1 413"
    connection = HTTPConnection("127.0.0.1", site.port, timeout=20)
    pieces = [b'{"name":', b" " * 1024**2, b'"Kiel"}']
    connection.request("POST", "/api/v1/clubs", iter(pieces), {"Authorization": f"Bearer {site.tokens['Ada']}"})
    assert json.load(connection.getresponse()) == {"slug": "kiel"}
    connection.close()
    assert site.request("GET", "/%FF%C3%B8")[0] == 404
    assert site.request("GET", "/archive/download/") == (200, b"")
    status, script = site.request("GET", "/static/ninja/swagger-ui-bundle.js")
    assert (status, len(script) > 1024**2) == (200, True)
