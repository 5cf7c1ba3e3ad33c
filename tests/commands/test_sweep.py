from tests.playing import fresh


def test_at_takes_what_is_due_then(run, game):
    assert run("sweep") == ("Mails sent: 1\n", None)
    assert run("sweep", "--at", game.deadline.isoformat()) == ("Mails sent: 2\n", None)
    assert fresh(game).status == "finished"


def test_at_is_for_trials_only(run, game, settings):
    settings.TRIAL_MODE = False

    assert "trial mode only" in run("sweep", "--at", game.deadline.isoformat())[1]
    assert fresh(game).status == "playing"


def test_a_time_that_is_none_is_named(run, db):
    assert "“tomorrow” is not a time" in run("sweep", "--at", "tomorrow")[1]
