"""Games for the archive, the ratings and the reviews."""

from games import actions
from games.engine.length import SHORT
from zatre_site.management.demo.cast import Cast
from zatre_site.management.demo.playing import long_ago, play, start


def create(cast: Cast) -> None:
    ada, ben, cleo, dag, *_ = cast.players
    with long_ago():
        play(start(ada, ben), cast.chance)
        for players in ((cleo, ada), (ben, dag), (dag, cleo, ben)):
            play(start(*players, length=SHORT), cast.chance)
        play(actions.start_solo(ben, actions.Terms()), cast.chance)
        play(start(ada, cleo, rules="board", length=SHORT), cast.chance)
