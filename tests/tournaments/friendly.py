"""A tournament in which each mail about a member with no address is sent."""

from games import actions as games
from games.lib.text import one_line
from games.players.claims import claim_key
from games.players.models import Player
from games.turn_links import sheet_link
from tests.mailing import answer, collect, only
from tests.playing import fresh, play
from tests.tournaments.running import advanced, opened, running_games
from tournaments import actions
from tournaments.actions.entries import enter_member
from tournaments.actions.friends import name_friend, step_down
from tournaments.clubs import offline
from tournaments.clubs.actions import join


def mails_of_a_friend(organiser, friend, name):
    tournament = opened(organiser, [organiser], rounds=1)
    join(tournament.club, friend, quietly=True)
    member = offline.add_offline_member(tournament.club, organiser, "Willi")
    Player.objects.filter(pk=member.pk).update(display_name=one_line(name))
    enter_member(tournament.pk, organiser, "Willi")
    name_friend(tournament.pk, organiser, "Willi", friend.username)
    step_down(tournament.pk, friend)
    offline.offer_account(tournament.club, organiser, "Willi", "willi@example.org")
    mails = collect()
    name_friend(tournament.pk, organiser, "Willi", friend.username)
    actions.start(tournament.pk, organiser)
    (game,) = running_games(advanced(tournament))
    if not game.is_turn_of(member):
        play(game)
    begun = collect()
    sheet = only(begun, "turn", friend)
    mails += begun + answer(sheet, "Hello") + answer(sheet, sheet.example)
    games.resign(game.pk, organiser)
    return mails + collect()


def route_arguments(organiser, opponent):
    """For each page about a member with no address, what its path names. The organiser is the friend."""
    tournament = opened(organiser, [opponent], rounds=1)
    member = offline.add_offline_member(tournament.club, organiser, "Erna Alt")
    enter_member(tournament.pk, organiser, member.username)
    name_friend(tournament.pk, organiser, member.username, organiser.username)
    actions.start(tournament.pk, organiser)
    (game,) = running_games(advanced(tournament))
    game = game if game.is_turn_of(member) else fresh(play(game))
    return {
        "tournament_friends": {"tournament_id": tournament.pk},
        "game_sheet": {"game_id": game.pk},
        "play_sheet": {"key": sheet_link(game, organiser).split("/")[-3]},
        "claim_account": {"slug": tournament.club.slug, "key": claim_key(member, "erna@example.org")},
    }
