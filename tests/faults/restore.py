"""A backup is taken, play goes on, and the site is lost. It comes back on a new database, with replies by IMAP."""

from tests.faults.audit import Restored
from tests.faults.players import GaveUp
from tests.faults.stage import Stage

RUNNING = "SELECT id, turn FROM games_game WHERE status = 'playing'"


def lose_the_site(stage: Stage) -> None:
    """People make no move during the backup, so that it is certain which moves are in it. Bots and mail go on."""
    cluster, players, plan = stage.cluster, stage.players, stage.plan
    backup = cluster.folder / "zatre.backup"
    players.take_a_break()
    _run(stage, "backup", backup)
    moves_kept = len(players.acknowledged)
    players.sit_down()

    players.permits.release(plan.games)
    lost_mail = players.await_mail(players.start_game(plan.seconds), ("turn",))
    players.play_moves(plan.games // 2)
    players.take_a_break()
    cluster.kill()
    games_before = stage.game_ids()

    stage.postgres.use_new_database("restored")
    cluster.environment["DATABASE_URL"] = stage.postgres.url
    cluster.fetch_instead_of_listening(stage.mailbox.url())
    players.send = stage.mailbox.deliver
    _run(stage, "restore", backup)
    stage.mailroom.forget()
    stage.restored = Restored(
        lost=range(moves_kept, len(players.acknowledged)),
        running=dict(stage.postgres.query(RUNNING)),
        lost_games=games_before - stage.game_ids(),
        stray=lost_mail.to,
        first_mail=len(stage.mailroom.mails),
    )
    players.set_back = set(stage.restored.running)
    cluster.start()
    players.reply(lost_mail, lost_mail.reply(lost_mail.example))
    # It would get the id of a lost game, if those were not skipped.
    players.friendlies.append(players.start_game(plan.clock))
    players.sit_down()
    stage.wait_while_any("SELECT 1 FROM outbox_mail WHERE notice = 'rewound' AND state = 'waiting'")


def _run(stage: Stage, *arguments: object) -> None:
    done = stage.cluster.run(*arguments)
    if done.returncode:
        raise GaveUp(f"“{arguments[0]}” failed: {done.stderr}")
