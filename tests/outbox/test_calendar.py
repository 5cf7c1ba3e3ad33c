from django.urls import reverse
from icalendar import Calendar

from tests.playing import fresh
from tests.tournaments.running import started


def feed_path(client, player):
    client.force_login(player)
    client.post(reverse("change_calendar"))
    player.refresh_from_db()
    path = reverse("calendar", args=[player.calendar_key])
    assert path in client.get(reverse("settings")).content.decode()
    client.logout()
    return path


def events(client, path):
    return {str(event["uid"]): event for event in Calendar.from_ical(client.get(path).content).walk("VEVENT")}


def test_the_feed_has_my_deadlines_and_not_my_opponents(game, ada, ben, client):
    (event,) = events(client, feed_path(client, ada)).values()

    assert event.start == fresh(game).deadline.replace(microsecond=0)
    assert events(client, feed_path(client, ben)) == {}


def test_rounds_keep_their_uids_and_names_stay_text(ada, ben, client):
    name = "Cup; of, END:VEVENT <b>"
    started(ada, [ada, ben], name=name, rounds=1)
    path = feed_path(client, ada)

    first = events(client, path)

    assert f"{name}: round 1 starts" in [event["summary"] for event in first.values()]
    assert first.keys() == events(client, path).keys()


def test_a_replaced_or_revoked_address_opens_nothing(ada, client):
    old, new = feed_path(client, ada), feed_path(client, ada)
    assert (client.get(old).status_code, client.get(new).status_code) == (404, 200)

    client.force_login(ada)
    client.post(reverse("change_calendar"), {"act": "revoke"})

    assert client.get(new).status_code == 404
