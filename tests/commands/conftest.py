from io import StringIO

import pytest
from django.core.management import CommandError, call_command


@pytest.fixture
def run():
    """Returns what a command printed, and its refusal if any."""

    def command(*words):
        printed = StringIO()
        try:
            call_command(*map(str, words), stdout=printed)
        except CommandError as refusal:
            return printed.getvalue(), str(refusal)
        return printed.getvalue(), None

    return command
