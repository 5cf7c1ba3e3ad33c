"""The gateway on a real granian, in front of a small application."""

import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from itertools import repeat
from pathlib import Path
from selectors import EVENT_READ, DefaultSelector

import pytest

from tests.live.site import CHECKOUT
from tests.live.waiting import eventually, free_port, is_listening
from zatre_site.serving import uploads
from zatre_site.serving.gateway import Gateway


def application(environ, start_response):
    start_response("200 OK", [("Set-Cookie", " a=1"), ("Set-Cookie", " b=2")])
    if environ["PATH_INFO"] == "/endless":
        return repeat(b"x" * 65536)
    if environ["PATH_INFO"] == "/slow":
        Path(environ["QUERY_STRING"]).touch()
        time.sleep(1)
    return [repr([environ.get(key) for key in ("PATH_INFO", "HTTP_COOKIE", "HTTP_X_FORWARDED_FOR")]).encode()]


def create_gateway():
    return Gateway(application, threads=1)


@contextmanager
def run_server(factory):
    port = free_port()
    flags = ["--interface=asginl", f"--port={port}", "--workers-kill-timeout=10", "--no-ws", "--factory"]
    command = [sys.executable, "-m", "granian", *flags, f"{factory.__module__}:{factory.__name__}"]
    with subprocess.Popen(command, cwd=CHECKOUT) as process:
        try:
            eventually(lambda: is_listening(port), "granian")
            yield process, port
        finally:
            process.terminate()


def open_connection(port):
    """The timeout is below the gateway's default, so a test fails if it depends on that one."""
    return closing(HTTPConnection("127.0.0.1", port, timeout=20))


@pytest.fixture(scope="module")
def port():
    with run_server(create_gateway) as (_process, port):
        yield port


@pytest.fixture
def connection(port):
    with open_connection(port) as connection:
        yield connection


@pytest.fixture
def clients(port):
    with ExitStack() as stack:
        address = ("127.0.0.1", port)
        yield [stack.enter_context(socket.create_connection(address, 20)) for _ in range(3 * uploads.MOST_WAITING)]


def test_a_burst_of_complete_requests_is_answered(clients):
    for client in clients:
        client.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\nab")
    assert {client.recv(12) for client in clients} == {b"HTTP/1.1 200"}


def test_partial_uploads_past_the_limit_are_evicted(clients):
    with DefaultSelector() as selector:
        for client in clients:
            client.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\na")
            selector.register(client, EVENT_READ)
        excess_count = len(clients) - uploads.MOST_WAITING
        eventually(lambda: len(selector.select(0)) == excess_count, "the evictions", seconds=20)
        assert {key.fileobj.recv(12) for key, _events in selector.select(0)} == {b"HTTP/1.1 408"}


def test_a_download_that_is_given_up_frees_its_thread_and_headers_pass_both_ways(connection):
    connection.request("GET", "/endless")
    assert connection.getresponse().read(200_000) == b"x" * 200_000
    connection.close()

    connection.putrequest("GET", "/%C3%B8%2541")
    for header in ("Cookie a=1", "Cookie b=2", "X-Forwarded-For 192.0.2.1", "X_Forwarded_For 192.0.2.2"):
        connection.putheader(*header.split())
    connection.endheaders()
    answer = connection.getresponse()

    assert answer.read().decode() == repr(["/\xc3\xb8%41", "a=1; b=2", "192.0.2.1"])
    assert answer.headers.get_all("Set-Cookie") == ["a=1", "b=2"]


def test_a_request_in_hand_is_answered_before_the_server_stops(tmp_path):
    with run_server(create_gateway) as (process, port), open_connection(port) as connection:
        connection.request("GET", f"/slow?{tmp_path}/begun")
        eventually((tmp_path / "begun").exists, "the request to begin")
        process.terminate()

        assert b"/slow" in connection.getresponse().read()
