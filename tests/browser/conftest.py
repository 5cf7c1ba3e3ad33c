"""A real Chromium against a live server. A test fails if a page logs an error."""

import shutil

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import sync_playwright

from tests.needs import program

SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 860}},
    "phone": {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True},
}
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="package")
def browser():
    """Not for the whole session: Playwright's event loop would be in the way of tests that run their own."""
    # The headless shell needs half the CPU time of the whole browser.
    path = shutil.which("chromium-headless-shell") or program("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=OFFLINE)
        yield browser
        browser.close()


@pytest.fixture
def console_errors():
    """A test that provokes an error takes it out of this list."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def open_page(browser, live_server, transactional_db, console_errors):
    """Opens a browser window, logged in if a player is given. Options are those of Playwright's `new_context`."""
    contexts = []

    def open_page(player=None, screen="desktop", **options):
        context = browser.new_context(base_url=live_server.url, **SCREENS[screen] | options)
        contexts.append(context)
        context.set_default_timeout(15_000)
        if player:
            log_in(context, player, live_server.url)
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and console_errors.append(message.text))
        page.on("pageerror", lambda error: console_errors.append(str(error)))
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture(params=SCREENS)
def screen(request):
    return request.param


def log_in(context, player, url):
    client = Client()
    client.force_login(player)
    name = settings.SESSION_COOKIE_NAME
    context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": url}])
