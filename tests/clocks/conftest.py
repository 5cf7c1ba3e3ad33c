import pytest


@pytest.fixture(autouse=True)
def monday(time_machine):
    time_machine.move_to("2027-05-03T12:00Z", tick=False)
