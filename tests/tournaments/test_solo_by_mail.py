"""Ten people play a solo duplicate by reply alone, each at their own pace."""

from collections import Counter

import pytest
from django.utils import timezone

from games.engine.notation import write_move
from games.engine.top import top_move
from games.inbox.unread import read_unread
from games.jobs.sweep import sweep_clocks
from games.models import Game, Move
from tests.mailing import arrive, collect, only
from tests.tournaments.running import field_of, opened, points
from tests.tournaments.solos import DAY, SOLO
from tournaments.actions import advance_due
from tournaments.clubs.actions import join
from tournaments.scores import ledger

DAYS = 26
PACES = {
    1: {0: 24},  # All in one evening, and always the top move.
    2: dict.fromkeys(range(1, 25), 1),  # One a day.
    3: {20: 6, 25: 18},  # Late, and then in a hurry.
    4: {},  # Enters, and is never heard of again.
    **{number: {2 * number: 1, 25: number % 3} for number in range(5, 11)},
}
"""By player: how many moves they make on which day. Most stop early, which keeps this test short."""
LATE = {3: 20, **{number: 2 * number for number in range(8, 11)}}


def lines_of_play(game):
    """For each turn the top move and the first legal one, and what always playing either scores."""
    position = best = game.position
    moves = []
    while not position.is_over:
        top = top_move(game.rules, position.grid, position.hands[0])
        plain = next(position.view(0).legal_moves())
        position, best = position.play(plain, top).after, best.play(top, top).after
        moves.append((write_move(top), write_move(plain), position.totals[0]))
    return moves, best.totals[0]


@pytest.mark.slow
def test_entrants_play_by_mail_at_different_paces(ada, time_machine, settings):
    settings.RATE_LIMITS = False
    players, start = dict(enumerate(field_of(len(PACES)), 1)), timezone.now() + DAY
    tournament = opened(ada, **SOLO | {"days_per_round": DAYS, "starts_at": start, "starts_by_itself": True})
    for player in players.values():
        join(tournament.club, player)
    invitations = {mail.to: mail for mail in collect() if tournament.name in mail.text}
    turns, received = {}, []

    def take(mails):
        received.extend(mails)
        turns.update({mail.to: mail for mail in mails if mail.header("kind") in ("turn", "reminder")})

    def reply(answers):
        for mail, typed in answers:
            arrive(mail, mail.reply(typed))
        read_unread()
        take(collect())

    def sweep(at):
        """Without the reviews of the games, which no mail here waits for."""
        time_machine.move_to(at)
        sweep_clocks(at, heard_until=at)
        advance_due(at)
        take(collect())

    reply((invitations[player.email], "enter") for number, player in players.items() if number not in LATE)
    sweep(start)
    moves, top_total = lines_of_play(Game.objects.first())
    for day in range(DAYS):
        sweep(start + day * DAY)
        reply((invitations[players[number].email], "yes") for number, first in LATE.items() if first == day)
        for step in range(max(pace.get(day, 0) for pace in PACES.values())):
            waiting = {number: turns[players[number].email] for number in PACES if PACES[number].get(day, 0) > step}
            reply((mail, moves[int(mail.header("turn")) - 1][number != 1]) for number, mail in waiting.items())
    assert Game.objects.filter(is_sealed=True).count() == len(PACES)

    received_before = len(received)
    sweep(tournament.last_moment + DAY / 24)

    made = {number: sum(pace.values()) for number, pace in PACES.items()}
    assert Move.objects.count() == sum(made.values())
    expected = {f"P{number}": moves[count - 1][2] if count else 0 for number, count in made.items()}
    tournament = ledger.find_tournament(tournament.pk)
    assert (tournament.status, points(tournament)) == ("finished", expected | {"P1": top_total})
    for player in players.values():
        assert "100.0%" in only(received[received_before:], "finished", player).text
    reminded = Counter(mail.to for mail in received if mail.header("kind") == "reminder")
    assert (reminded[players[1].email], reminded[players[4].email], max(reminded.values())) == (0, 4, 4)
    assert not [mail for mail in received if mail.header("kind") in ("refused", "question")]
