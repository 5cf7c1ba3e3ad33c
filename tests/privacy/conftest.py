from datetime import timedelta

import pytest
from django.utils import timezone

from games import actions
from games.engine.rule_sets import rules_named
from games.history.archive.imports import import_notes
from games.history.ratings.tasks import update_ratings
from games.players.accounts import add_player
from games.players.addresses import propose_address
from games.players.tokens import issue_token
from tests.mailing import answer, collect, only
from tests.playing import a_legal_move, play, start_game
from tests.tournaments.running import advanced, running_games, started
from tournaments import actions as tournament_actions
from tournaments.clubs.actions import found_club
from tournaments.clubs.invitations import Invitee, invite


@pytest.fixture
def zoe(db):
    player = add_player("Zoë", "quillfeather@example.org")
    player.display_name, player.calendar_key = "Z. Quillfeather", "calendarsecret"
    player.save()
    return player


@pytest.fixture
def life(zoe, ada, ben, cleo):
    """Zoë has done some of everything."""
    finished = start_game(zoe, ada)
    (turn,) = [mail for mail in answer(only(collect(), "turn", zoe), a_legal_move(finished)) if mail.to == ada.email]
    answer(turn, f"{a_legal_move(finished)}\n\n> Zoë wrote to quillfeather@example.org")
    play(finished, 4)
    actions.say(finished.pk, zoe, "Quillfeather greets you")
    actions.say(finished.pk, ada, "Ada's own words")
    actions.save_note(finished.pk, zoe, "Quillfeather's plan")
    actions.save_note(finished.pk, ada, "Ada's own plan")
    actions.resign(finished.pk, ada)
    running = play(start_game(ada, zoe, ben), 2)
    invited = actions.challenge(ben, [zoe.email], actions.Terms())
    hosted = actions.challenge(zoe, ["Cleo"], actions.Terms())
    tournament = started(zoe, [ada, ben, cleo, zoe])
    table = next(game for game in running_games(tournament) if game.seat_of(zoe))
    tournament_actions.extend(tournament.pk, zoe, "Zoë", timedelta(hours=1), "Z. Quillfeather is ill.")
    tournament_actions.correct(tournament.pk, zoe, table.pk, [1, 2], "Zoë asked.")
    invite(tournament.club, zoe, Invitee("guest@example.org"))
    invite(found_club(ben, "Others"), ben, Invitee(zoe.email, "Mrs Quillfeather"))
    propose_address(zoe, "quillfeather@work.example")
    today = timezone.now().date()
    import_notes(zoe, rules_named("board", {}), ["Zoë", "Gran"], "H8=1 H9=2 H10=3", today, today)
    token = issue_token(zoe, "Quillfeather's laptop")
    advanced(tournament)
    update_ratings()
    collect()
    games = {"finished": finished, "running": running, "invited": invited, "hosted": hosted, "table": table}
    return games | {"tournament": tournament, "token": token}
