"""Clients that stop reading, against the servers of `up` and `web` with a single request thread each."""

import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from http.client import IncompleteRead

import pytest

from tests.live.site import CHECKOUT
from tests.live.test_gateway import open_connection, run_server
from tests.live.waiting import eventually, free_port, is_listening
from zatre_site.serving import gateway, small_server, uploads
from zatre_site.serving.gateway import Gateway

MAX_WAITING = 6
PIECE = bytes(range(256)) * 400
LARGE_PIECE_COUNT = 200
open_bodies = []
resume_event = threading.Event()


def generate_endless_body():
    open_bodies.append(None)
    try:
        while True:
            yield PIECE
    finally:
        open_bodies.pop()


def generate_failing_body():
    yield PIECE
    raise RuntimeError("The test's body fails on purpose.")


def generate_blocked_body():
    yield PIECE
    resume_event.wait(60)


def application(environ, start_response):
    path = environ["PATH_INFO"]
    streams = {
        "/endless": generate_endless_body,
        "/failing": generate_failing_body,
        "/blocked": generate_blocked_body,
        "/finite": lambda: iter([b"", *[PIECE] * 30, b"", b"end"]),
    }
    if path in streams:
        start_response("200 OK", [])
        return streams[path]()
    if path == "/resume":
        resume_event.set()
    body = PIECE * LARGE_PIECE_COUNT if path == "/large" else b"%d" % len(open_bodies)
    start_response("200 OK", [("Content-Length", str(len(body)))])
    return [body]


def create_gateway():
    uploads.MOST_WAITING = MAX_WAITING
    return Gateway(application, threads=1)


def create_gateway_with_short_timeout():
    gateway.DOWNLOAD_TIMEOUT_SECONDS = 0.5
    return create_gateway()


def serve_with_waitress(port, timeout):
    uploads.MOST_WAITING, uploads.PATIENCE_SECONDS = MAX_WAITING, timeout
    small_server.create(application, socket.create_server(("127.0.0.1", port)), threads=1).run()


@contextmanager
def start_server(name, has_short_timeout=False):
    if name == "web":
        with run_server(create_gateway_with_short_timeout if has_short_timeout else create_gateway) as (_process, port):
            yield port
        return
    port, timeout = free_port(), 1 if has_short_timeout else uploads.PATIENCE_SECONDS
    code = f"import {__name__} as module; module.serve_with_waitress({port}, {timeout})"
    with subprocess.Popen([sys.executable, "-c", code], cwd=CHECKOUT) as process:
        try:
            eventually(lambda: is_listening(port), "waitress")
            yield port
        finally:
            process.terminate()


@pytest.fixture(scope="module", params=["up", "web"])
def port(request):
    with start_server(request.param) as port:
        yield port


@pytest.fixture
def start_download(port):
    with ExitStack() as stack:

        def get_response(path):
            connection = stack.enter_context(open_connection(port))
            connection.request("GET", path)
            return stack.enter_context(connection.getresponse())

        yield get_response


def fetch_body(port, path, method="GET"):
    with open_connection(port) as connection:
        connection.request(method, path)
        return connection.getresponse().read()


def wait_for_open_bodies(port, max_count):
    eventually(lambda: int(fetch_body(port, "/")) <= max_count, f"at most {max_count} open bodies", seconds=20)


def test_stalled_downloads_block_no_request_and_no_download_and_can_go_on(port, start_download):
    responses = [start_download(path) for path in ("/endless", "/endless", "/large", "/finite")]

    assert fetch_body(port, "/finite") == PIECE * 30 + b"end"
    assert fetch_body(port, "/") == b"2"
    assert responses[2].read() == PIECE * LARGE_PIECE_COUNT
    assert responses[3].read() == PIECE * 30 + b"end"


def test_a_download_that_is_being_generated_blocks_no_request(port, start_download):
    response = start_download("/blocked")

    assert len(fetch_body(port, "/large")) == len(PIECE) * LARGE_PIECE_COUNT
    fetch_body(port, "/resume")
    assert response.read() == PIECE


def test_unread_pipelined_responses_block_no_request(port):
    with socket.create_connection(("127.0.0.1", port), 20) as client:
        client.sendall(b"GET /large HTTP/1.1\r\nHost: localhost\r\n\r\n" * 3)
        assert client.recv(12) == b"HTTP/1.1 200"

        assert all(fetch_body(port, "/").isdigit() for _ in range(3))


def test_stalled_downloads_past_the_limit_are_evicted(port, start_download):
    for _ in range(2 * MAX_WAITING):
        start_download("/endless").read(1)

    wait_for_open_bodies(port, MAX_WAITING)


def test_a_disconnection_or_a_head_request_leaves_no_body_open(port):
    with open_connection(port) as connection:
        connection.request("GET", "/endless")
        with connection.getresponse() as response:
            assert response.read(len(PIECE)) == PIECE

    assert fetch_body(port, "/endless", "HEAD") == b""
    wait_for_open_bodies(port, 0)


def test_a_download_that_fails_ends_as_incomplete(port):
    with pytest.raises(IncompleteRead):
        fetch_body(port, "/failing")


@pytest.mark.parametrize("name", ["up", "web"])
def test_a_stalled_download_times_out_and_ends_as_incomplete(name):
    with start_server(name, has_short_timeout=True) as port, open_connection(port) as connection:
        connection.request("GET", "/endless")
        response = connection.getresponse()
        response.read(1)

        wait_for_open_bodies(port, 0)

        with pytest.raises(IncompleteRead):
            response.read()
