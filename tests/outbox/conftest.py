import pytest
from django.utils import timezone

from games.clocks.outages.models import Pulse
from games.jobs.sweep import sweep_all
from tests.mailing import use_smtp_server
from tests.outbox.relay import Relay


@pytest.fixture
def post(post, settings):
    """The real SMTP server, with the site's mail going to it."""
    use_smtp_server(settings, post.port)
    return post


@pytest.fixture
def relay(settings, time_machine):
    time_machine.move_to("2027-05-03T12:00Z", tick=False)
    server = Relay(time_machine)
    server.open()
    use_smtp_server(settings, server.port)
    yield server
    server.close()


@pytest.fixture
def run_for(time_machine):
    """Lets time pass with beat running."""

    def run(time):
        time_machine.shift(time)
        Pulse.objects.update(at=timezone.now())
        sweep_all()

    return run
