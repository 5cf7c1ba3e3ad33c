"""What a route would act on, so that a refusal is for who asks and not for an empty form."""

from tests.playing import a_legal_move


def filled_in(world):
    game = world.games["running"]
    return {
        **{"turn": 1, "move": a_legal_move(game), "words": "Hello", "note": "Mine", "hours": 1, "answer": "accept"},
        **{"name": "Taken Over", "people": "new@example.org", "message": "Hello", "reason": "Because", "days": 1},
        **{"club": world.arguments["slug"], "rules": "card", "rounds": 3, "player": "Opponent"},
        **{"home": world.arguments["slug"], "away": "rival-club", "boards": 1, "players": ["Member"]},
        **{"game": world.games["sealed"].pk, "places": [1, 2], "opponents": ["Member"]},
    }


ACTS = {"organise": "announce", "organise_league": "announce", "club_member": "promote", "answer_join_request": "admit"}
