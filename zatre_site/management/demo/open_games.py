"""Challenges and games that wait for the newcomer."""

from games import actions
from zatre_site.management.demo.cast import Cast
from zatre_site.management.demo.playing import play, start


def create(cast: Cast) -> None:
    ada, ben, cleo, dag, *_ = cast.players
    actions.challenge(cleo, [], actions.Terms(hours_per_move=72), open_seats=1)
    actions.challenge(dag, [ada.username], actions.Terms(hours_per_move=24, bank_hours=72))
    play(actions.start_solo(ada, actions.Terms()), cast.chance, moves=4)
    play(start(ben, ada), cast.chance, moves=9)
    play(start(ada, cleo, dag, rules="board"), cast.chance, moves=24)
    play(actions.challenge(ada, ["bot-easy"], actions.Terms(hours_per_move=24)), cast.chance, moves=6)
