"""Whatever a mail server answers, and whenever: nobody is flagged without notice, and mail flows again afterwards."""

import random
from datetime import timedelta

import pytest
from django.utils import timezone

from games import actions
from games.evidence import PATIENCE, USUAL_DELAY
from games.models import Event
from games.players.models import Player
from tests.outbox.relay import HANG_UP, STEPS, Refusal
from tests.playing import fresh, play, start_game

HOUR = timedelta(hours=1)
ALLOWANCE = 12 * HOUR
STATUSES = ["", "", "{}.0.0", "{}.1.1", "{}.2.2", "{}.3.0", "{}.4.5", "{}.7.1"]
WORDS = [
    *("Temporary local problem", "Mail send limit exceeded", "Daily message quota exceeded", "User unknown"),
    *("This account has exceeded its sending limit", "Mailbox full", "Relay access denied", "Bitte warten", ""),
]


def any_refusal(chance, addresses):
    code = chance.choice([421, 450, 451, 452, 550, 552, 554, chance.randrange(400, 600)])
    words = chance.choice([*WORDS, "".join(chance.choices("abcdefgh -.", k=20))])
    reply = HANG_UP if chance.random() < 0.15 else f"{code} {chance.choice(STATUSES).format(code // 100)} {words}"
    step = chance.choice([*STEPS, "RCPT", "DATA"])
    return Refusal(step, reply, chance.choice(addresses) if step in STEPS[2:] and chance.random() < 0.35 else "")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_nobody_is_flagged_without_notice_and_mail_flows_again(ada, ben, cleo, relay, run_for, seed):
    chance, players, games, singled_out = random.Random(seed), [ada, ben, cleo], [], {}
    for _ in range(8):
        relay.refusal = any_refusal(chance, [player.email for player in players]) if chance.random() < 0.8 else None
        relay.delay = timedelta(seconds=chance.choice([0, 0, 3, 25, 540]))
        if relay.refusal and relay.refusal.only:
            singled_out.setdefault(relay.refusal.only, timezone.now())
        if is_down := chance.random() < 0.1:
            relay.close()
        told = [game for game in map(fresh, games) if (game.pk, game.turn) in relay.taken_at and game.deadline]
        if told and chance.random() < 0.5 and told[0].deadline > timezone.now():
            play(told[0], by_mail=True)
        else:
            games.append(start_game(*chance.sample(players, 2), hours_per_move=ALLOWANCE / HOUR))
        for hours in 0, chance.choice([0.01, 1, 7, 13, 40]), chance.choice([1, 13, 90]):
            run_for(hours * HOUR)
        if is_down:
            relay.open()
        troubled = Player.objects.exclude(mail_trouble="", dead_address="")
        assert {player.email for player in troubled} <= set(singled_out)

    relay.refusal, relay.delay = None, timedelta()
    for hours in 0, 25, 0:
        run_for(hours * HOUR)
    relay.mails.clear()
    for host, guest in zip(players, [*players[1:], ada], strict=True):
        actions.challenge(host, [guest.username], actions.Terms())
    run_for(25 * HOUR)

    assert {mail.to for mail in relay.matching(kind="invitation")} == {player.email for player in players}
    assert all((game.pk, game.turn) in relay.taken_at for game in map(fresh, games) if game.deadline)
    flags = Event.objects.filter(kind="timed_out")
    assert flags
    for flag in flags:
        address = flag.game.ordered_seats[flag.seat].player.email
        clock_may_start = [relay.taken_at.get((flag.game_id, flag.before_move))]
        clock_may_start.append(singled_out[address] + PATIENCE if address in singled_out else None)
        assert any(start and flag.at >= start + ALLOWANCE - USUAL_DELAY for start in clock_may_start)
