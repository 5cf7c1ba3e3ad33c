"""Entering is offered exactly where it would work."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.lib.errors import Refused
from tests.mailing import collect
from tests.tournaments.running import opened
from tournaments import actions
from tournaments.clubs.actions import join
from tournaments.models import Tournament


@pytest.mark.parametrize("obstacle", [None, "entries_close_at", "most_entries", "is_restricted"])
def test_the_page_and_a_newcomers_mail_agree_with_the_action(client, ada, ben, cleo, obstacle):
    tournament = opened(ada, [ada, ben])
    values = {"entries_close_at": timezone.now() - timedelta(seconds=1), "most_entries": 2, "is_restricted": True}
    if obstacle:
        Tournament.objects.update(**{obstacle: values[obstacle]})
    collect()
    join(tournament.club, cleo)
    client.force_login(cleo)

    text = client.get(tournament.get_absolute_url()).text

    is_invited = any(mail.header("kind") == "invitation" for mail in collect())
    assert ("Enter the tournament" in text, is_invited) == (not obstacle, not obstacle)
    if obstacle:
        with pytest.raises(Refused) as refusal:
            actions.enter(tournament.pk, cleo)
        assert refusal.value.message[:17] in text
