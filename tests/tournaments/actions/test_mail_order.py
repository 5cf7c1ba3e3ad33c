from django.utils import timezone

from games.outbox.models import Mail
from tests.mailing import collect
from tests.tournaments.running import field_of, running_games, started


def test_a_rounds_mail_comes_before_the_first_turns_and_is_not_dated_back(ada, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    (game,) = running_games(started(ada, field_of(2), rounds=1))

    own = [mail for mail in collect() if mail.to == game.mover.player.email and mail.header("game") == str(game.pk)]

    assert [mail.header("kind") for mail in own] == ["round", "turn"]
    assert set(Mail.objects.values_list("not_before", flat=True)) == {timezone.now()}
