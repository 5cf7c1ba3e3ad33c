"""Merging a member without an address into another member."""

import pytest
from django.apps import apps
from django.utils import timezone

from games.history.archive.models import Filing
from games.history.archive.shelves import player_shelf
from games.history.ratings.models import Rating, Rivalry
from games.history.ratings.updating import catch_up, start_afresh
from games.lib.errors import Refused
from games.players.models import Player
from tests.mailing import answer, collect, only
from tests.playing import play
from tests.tournaments.leagues import running as leagues
from tests.tournaments.running import advanced, end_round, points, running_games
from tournaments import actions as tournaments
from tournaments.actions import friends, merging
from tournaments.clubs import actions as clubs
from tournaments.clubs.offline import add_offline_member
from tournaments.clubs.single_games import Slip, enter_game
from tournaments.leagues import joining
from tournaments.matches import challenges, line_ups
from tournaments.matches.terms import Terms
from tournaments.models import Club, MergeRequest
from tournaments.notices.log import sentence


@pytest.fixture
def club(ada, ben, cleo):
    club = clubs.found_club(ada, "Zatre Friends")
    Club.objects.update(is_approved=True)
    for player in (ben, cleo):
        clubs.join(club, player)
    return club


@pytest.fixture
def willi(club, ada):
    return add_offline_member(club, ada, "Willi Alt")


def open_tournament(club, organiser, players, **plan):
    tournament = tournaments.open_tournament(club, organiser, tournaments.Plan("Cup", 1, **plan))
    for player in players:
        tournaments.enter_member(tournament.pk, organiser, player.username)
    return tournament


def start_tournament(club, organiser, players, **plan):
    tournament = open_tournament(club, organiser, players, **plan)
    tournaments.start(tournament.pk, organiser)
    return advanced(tournament)


def enter_single_game(club, organiser, winner, loser):
    return enter_game(club, organiser, Slip("card", timezone.localdate(), [(winner, 120), (loser, 90)]))


def request_by_mail(club, organiser, source, target):
    collect()
    assert not merging.request_merge(club, organiser, source.username, target.pk)
    return only(collect(), "club", target)


def get_relations():
    return {
        f"{model._meta.label}.{field.name}": (model, field.name)
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.concrete_fields
        if field.related_model is Player
    }


def get_ratings():
    ratings = Rating.objects.filter(games__gt=0).values_list("player__username", "games", "won", "value")
    return sorted(ratings), sorted(Rivalry.objects.filter(games__gt=0).values_list("player", "opponent", "won", "lost"))


def test_every_relation_to_a_player_has_one_merge_rule():
    handled = [
        *merging.MOVED_RELATIONS,
        *merging.DEDUPLICATED_RELATIONS,
        *merging.RECOMPUTED_RELATIONS,
        *merging.DELETED_RELATIONS,
        *merging.UNUSED_RELATIONS,
    ]
    assert sorted(handled) == sorted(get_relations())


@pytest.mark.slow
@pytest.mark.both_databases
def test_all_results_move_after_consent_by_mail(club, ada, ben, cleo, willi):
    evening = start_tournament(club, ada, [ada, willi], venue="table")
    tournaments.enter_totals(evening.pk, ada, 1, 1, {"Ada": 100, "WilliAlt": 130})
    by_post = start_tournament(club, ada, [ada, willi])
    (game,) = running_games(by_post)
    end_round(by_post, move_count=2)
    enter_single_game(club, ada, willi, cleo)
    enter_single_game(club, ada, ben, cleo)
    league = leagues.started(ada, [ada, cleo], club=club)
    joining.enter_member(league.pk, ada, "WilliAlt")
    match = challenges.challenge(club, ada, clubs.found_club(cleo, "Rivals").slug, Terms(1))
    line_ups.name_line_up(match.pk, ada, club.slug, ["WilliAlt"])
    catch_up()
    request = request_by_mail(club, ada, willi, ben)
    assert not ben.entries.exists()

    answer(request, "accept")
    catch_up()

    assert points(evening) == {"Ben": 1, "Ada": 0}
    assert (match.nominations.get().player, league.members.filter(player=ben).count()) == (ben, 1)
    assert Filing.objects.filter(game=game, shelf=player_shelf(ben.pk, ada.pk)).exists()
    assert "WilliAlt" not in str(list(evening.log.values_list("facts")))
    remaining = {name for name, (model, field) in get_relations().items() if model.objects.filter(**{field: willi})}
    assert remaining <= set(merging.RECOMPUTED_RELATIONS)
    assert (Player.objects.get(pk=willi.pk).is_former, Rating.objects.get(player=ben).games) == (True, 4)
    incremental_ratings = get_ratings()
    start_afresh()
    catch_up()
    assert get_ratings() == incremental_ratings


@pytest.mark.slow
def test_a_running_game_passes_from_the_friend_to_the_member(club, ada, ben, cleo, willi):
    tournament = start_tournament(club, ada, [ada, willi])
    friends.name_friend(tournament.pk, ada, "WilliAlt", "Cleo")
    (game,) = running_games(tournament)
    if not game.is_turn_of(willi):
        play(game)

    mails = answer(request_by_mail(club, ada, willi, ben), "yes")

    assert only(mails, "turn", ben)
    assert game.seats.get(player=ben).friend is None


def test_a_merge_is_logged_and_its_confirmation_names_the_standings(club, ada, ben, willi):
    evening = open_tournament(club, ada, [willi], venue="table")

    (confirmation,) = answer(request_by_mail(club, ada, willi, ben), "accept")

    assert "standings now show them under your name" in confirmation.text
    assert sentence(evening.log.last(), 0).startswith("Ben was entered under another name.")


def test_only_the_asked_member_consents_on_the_page(club, ada, ben, willi, client):
    game = enter_single_game(club, ada, willi, ada)
    client.force_login(ada)
    client.post(f"/clubs/{club.slug}/offline/WilliAlt/merge/", {"target": ben.pk, "is_sure": "on"})
    path = MergeRequest.objects.get().get_absolute_url()
    assert client.post(path, {"answer": "accept"}).status_code == 404

    client.force_login(ben)
    assert path in client.get(club.get_absolute_url()).text
    client.post(path, {"answer": "accept"})

    assert game.seats.get(place=1).player == ben


def test_a_declined_or_replaced_request_merges_nothing(club, ada, ben, cleo, willi):
    to_ben = request_by_mail(club, ada, willi, ben)
    to_cleo = request_by_mail(club, ada, willi, cleo)
    answer(to_cleo, "decline")

    for request in (to_ben, to_cleo):
        assert "answered or taken back" in answer(request, "accept")[0].text
    assert Player.objects.get(pk=willi.pk).is_offline


def test_two_members_without_an_address_merge_at_once_and_keep_one_entry(club, ada, willi):
    wilhelm = add_offline_member(club, ada, "Wilhelm Alt")
    tournament = open_tournament(club, ada, [willi, wilhelm], venue="table")

    assert merging.request_merge(club, ada, "WilliAlt", wilhelm.pk)

    assert tournament.entries.get().player == wilhelm


def test_a_shared_tournament_is_refused_by_name(club, ada, ben, willi):
    start_tournament(club, ada, [ben, willi], venue="table")

    with pytest.raises(Refused, match="both took part in Cup"):
        merging.request_merge(club, ada, "WilliAlt", ben.pk)


def test_a_game_between_them_since_the_request_is_refused(club, ada, ben, willi):
    request = request_by_mail(club, ada, willi, ben)
    enter_single_game(club, ada, willi, ben)

    assert "both took part in the single game" in " ".join(answer(request, "accept")[0].text.split())
    assert Player.objects.get(pk=willi.pk).is_offline


def test_a_friend_who_saw_another_hand_cannot_become_an_entrant(club, ada, ben, willi):
    tournament = start_tournament(club, ada, [willi, add_offline_member(club, ada, "Erna Berg")])
    friends.name_friend(tournament.pk, ada, "ErnaBerg", "Ben")

    with pytest.raises(Refused, match="both took part in Cup"):
        merging.request_merge(club, ada, "WilliAlt", ben.pk)


def test_only_an_organiser_merges_and_only_into_a_member(club, ada, ben, cleo, willi):
    clubs.leave(club, cleo)
    for caller, target, code in ((ben, ben, "not_an_organiser"), (ada, cleo, "not_a_member")):
        with pytest.raises(Refused) as error:
            merging.request_merge(club, caller, "WilliAlt", target.pk)
        assert error.value.code == code
