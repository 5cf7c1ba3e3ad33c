"""Two devices show the same form, and the older page is submitted last."""

from dataclasses import replace
from datetime import timedelta
from html import unescape

import pytest
from django.urls import reverse
from django.utils import timezone

from games.legal.texts import text_to_edit
from games.players.models import Player
from tests.forms import parse_forms
from tests.tournaments.evenings import names_at, type_round
from tests.tournaments.leagues import running as leagues
from tests.tournaments.matches import sides
from tests.tournaments.running import field_of, opened, running_games, started
from tournaments import actions
from tournaments.actions.desk import pair_round, take_attendance, unpair_round
from tournaments.actions.entries import enter_member
from tournaments.actions.friends import name_friend
from tournaments.clubs import actions as clubs
from tournaments.clubs.offline import add_offline_member
from tournaments.clubs.single_games import Slip, correct_game, enter_game
from tournaments.leagues import organising as league_actions
from tournaments.matches import proposals
from tournaments.models import Club, Sitting

CONFLICT = "Nothing was saved, because something has changed"


class Tab:
    """One form in a browser tab. After a submission it is the same form on the page that came back."""

    def __init__(self, client, path, action="", **identifying_values):
        self.client, self.action, self.identifying_values = client, action, identifying_values
        self.show_response(client.get(path, follow=True))

    def show_response(self, response):
        self.status_code, self.text = response.status_code, unescape(response.text)
        forms = (form for form in parse_forms(response) if "version" in form.values and self.action in form.action)
        expected = {name: [value] for name, value in self.identifying_values.items()}
        self.form = next((form for form in forms if form.values | expected == form.values), None)

    def submit_form(self, **values):
        self.show_response(self.client.post(self.form.action, self.form.values | values, follow=True))
        return self.text


@pytest.fixture
def open_tab(client, ada):
    client.force_login(ada)
    return lambda route, *arguments, **options: Tab(client, reverse(route, args=arguments), **options)


@pytest.fixture
def members(db):
    return field_of(4)


@pytest.fixture
def evening(ada, members):
    """Not yet paired, with P1 and P2 present."""
    evening = opened(ada, venue="table", rounds=2)
    for member in members:
        clubs.join(evening.club, member, quietly=True)
    take_attendance(evening.pk, ada, 1, members[:2])
    return evening


@pytest.fixture
def paired_evening(evening, ada, members):
    take_attendance(evening.pk, ada, 1, members)
    pair_round(evening.pk, ada, 1)
    return evening


def get_present_names(evening):
    return set(evening.entries.filter(is_withdrawn=False).values_list("player__username", flat=True))


def get_totals(evening, table_number=1):
    sittings = Sitting.objects.filter(round__tournament=evening, table__number=table_number).order_by("seat")
    return list(sittings.values_list("total", flat=True))


def submit_totals(tab, *totals):
    names = [name for name in tab.form.values if name.startswith("total_")]
    return tab.submit_form(**dict(zip(names, totals, strict=True)))


def test_pairing_from_an_older_page_keeps_the_latecomer_and_the_own_ticks(open_tab, evening, members):
    older, newer = open_tab("desk", evening.pk), open_tab("desk", evening.pk)
    newer.submit_form(newcomer="Gerda Neu", present=[members[0].pk, members[2].pk])

    text = older.submit_form(pair="", present=[members[0].pk, members[1].pk, members[3].pk])

    assert older.status_code == 409
    assert all(change in text for change in ("Gerda Neu: now ticked", "P3: now ticked", "P2: no longer ticked"))
    assert get_present_names(evening) == {"P1", "P3", "GerdaNeu"}
    assert not evening.rounds.filter(state="playing").exists()
    assert "Round 1 of 2" in older.submit_form(pair="")
    assert get_present_names(evening) == {"P1", "P3", "P4", "GerdaNeu"}


def test_a_newcomer_and_ticks_are_quoted_if_the_round_has_been_paired(open_tab, evening, ada, members):
    older = open_tab("desk", evening.pk)
    pair_round(evening.pk, ada, 1)
    text = older.submit_form(newcomer="Paul Später", present=[members[0].pk, members[2].pk])
    assert "in round 1.<br>You entered: Paul Später.<br>You ticked: P3.<br>You unticked: P2.</p>" in text
    assert (older.status_code, get_present_names(evening)) == (409, {"P1", "P2"})


@pytest.mark.parametrize("is_paired_again", [False, True])
def test_totals_for_a_deleted_table_are_quoted_at_the_desk(open_tab, paired_evening, ada, members, is_paired_again):
    older = open_tab("type_totals", paired_evening.pk, 1, 2)
    first, second = names_at(paired_evening, 1, 2)
    unpair_round(paired_evening.pk, ada, 1)
    if is_paired_again:
        take_attendance(paired_evening.pk, ada, 1, members[:2])
        pair_round(paired_evening.pk, ada, 1)
    text = submit_totals(older, 33, 44)
    assert "The pairings of round 1 were taken back" in text
    assert f"You entered: {first} 33, {second} 44.</p>" in text
    assert ("Round 1 of 2" if is_paired_again else "Who is here?") in text
    assert "were taken back" in open_tab("type_totals", paired_evening.pk, 1, 2).text
    assert open_tab("type_totals", paired_evening.pk, 2, 1).status_code == 404


def test_totals_for_a_table_with_other_players_are_quoted(open_tab, evening, ada, members):
    pair_round(evening.pk, ada, 1)
    older = open_tab("type_totals", evening.pk, 1, 1)
    first, second = names_at(evening, 1, 1)
    unpair_round(evening.pk, ada, 1)
    take_attendance(evening.pk, ada, 1, members[2:])
    pair_round(evening.pk, ada, 1)
    assert f"You entered: {first} 33, {second} 44." in submit_totals(older, 33, 44)
    assert get_totals(evening) == [None, None]


def test_the_same_tick_on_both_devices_and_a_new_club_member_are_no_conflict(open_tab, evening, members, ben):
    older, present = open_tab("desk", evening.pk), [member.pk for member in members[:3]]
    open_tab("desk", evening.pk).submit_form(present=present)
    clubs.join(evening.club, ben)
    assert "Round 1 of 2" in older.submit_form(pair="", present=present)


def test_an_empty_totals_form_does_not_replace_a_result(open_tab, paired_evening, ada):
    older, newer = (open_tab("type_totals", paired_evening.pk, 1, 1) for _device in range(2))
    first, second = names_at(paired_evening, 1, 1)
    submit_totals(newer, 120, 90)

    text = submit_totals(older, 77, 140)

    assert f"{first}: now 120. You entered 77." in text
    assert f"{second}: now 90. You entered 140." in text
    assert (older.status_code, get_totals(paired_evening)) == (409, [120, 90])
    actions.enter_totals(paired_evening.pk, ada, 1, 1, {first: 121, second: 90})
    assert f"{first}: now 121. You entered 77." in older.submit_form()
    assert "Table 1 is saved" in older.submit_form()
    assert get_totals(paired_evening) == [77, 140]


def test_other_tables_equal_totals_and_another_language_are_no_conflict(open_tab, paired_evening):
    tabs = [open_tab("type_totals", paired_evening.pk, 1, number) for number in (1, 2, 1)]
    Player.objects.update(language="de")
    for tab in tabs:
        assert "ist gespeichert" in submit_totals(tab, 120, 90)
    assert get_totals(paired_evening, 1) == get_totals(paired_evening, 2) == [120, 90]


def test_a_double_tap_gets_the_same_answer_before_and_after_a_conflict(open_tab, paired_evening, client):
    older, newer = (open_tab("type_totals", paired_evening.pk, 1, 1) for _device in range(2))
    submit_totals(newer, 120, 90)
    typed = {name: "100" for name in older.form.values if name.startswith("total_")}
    for expected_status in (409, 302):
        responses = [client.post(older.form.action, older.form.values | typed) for _tap in range(2)]
        assert [response.status_code for response in responses] == [expected_status] * 2
        older.show_response(responses[0])
    assert paired_evening.log.filter(act="retyped").count() == 1


def test_a_validation_error_does_not_renew_an_outdated_version(open_tab, paired_evening):
    older, newer = (open_tab("type_totals", paired_evening.pk, 1, 1) for _device in range(2))
    submit_totals(newer, 120, 90)
    assert "now 120. You entered 7x." in submit_totals(older, "7x", 140)


def test_newer_pairings_are_not_taken_back(open_tab, evening, ada, members):
    pair_round(evening.pk, ada, 1)
    older = open_tab("desk", evening.pk, action="unpair")
    unpair_round(evening.pk, ada, 1)
    take_attendance(evening.pk, ada, 1, members)
    pair_round(evening.pk, ada, 1)
    assert "Table 2 is now: " in older.submit_form()
    assert evening.rounds.get(number=1).tables.count() == 2
    assert "Who is here?" in older.submit_form()


def test_an_evening_does_not_end_on_standings_that_were_corrected(open_tab, paired_evening, ada):
    type_round(paired_evening, ada)
    older = open_tab("desk", paired_evening.pk, action="/end/")
    actions.enter_totals(paired_evening.pk, ada, 1, 1, dict.fromkeys(names_at(paired_evening, 1, 1), 55))
    assert "Table 1 is now: " in older.submit_form()
    assert "All results are in" in older.submit_form()


def test_a_correction_notices_a_sealed_result_of_its_own_game_only(open_tab, ada, members):
    tournament = started(ada, members, is_duplicate=True)
    games = running_games(tournament)
    same_game, other_game = (open_tab("correct_result", tournament.pk, game.pk) for game in games)
    actions.correct(tournament.pk, ada, games[0].pk, [1, 2], "First ruling")
    typed = {"seat_0": "2", "seat_1": "1", "reason": "Second ruling"}
    assert "The game at table 1 has a new result.<br>Check" in same_game.submit_form(**typed)
    assert "The result is set." in same_game.submit_form()
    assert "The result is set." in other_game.submit_form(**typed)


def test_pairings_are_approved_or_swapped_only_as_they_were_shown(open_tab, ada, members):
    tournament = started(ada, members, reviews_pairings=True)
    approval, swap = (open_tab("organise", tournament.pk, act=act) for act in ("approve", "swap"))
    actions.swap(tournament.pk, ada, "P1", "P2", "Same household")
    assert CONFLICT in approval.submit_form()
    assert CONFLICT in swap.submit_form(one="P1", other="P2", reason="A couple")
    assert tournament.log.filter(act="swapped").count() == 1
    assert swap.form.values["reason"] == ["A couple"]
    assert "The pairings are approved." in approval.submit_form()


def test_a_start_notices_a_new_entrant_and_a_pause_notices_another(open_tab, ada, members):
    tournament = opened(ada, members[:3], rounds=1)
    start = open_tab("organise", tournament.pk, act="start")
    actions.enter(tournament.pk, members[3])
    assert "there are now 4 players" in start.submit_form()
    assert "The tournament has started." in start.submit_form()
    pause = open_tab("organise", tournament.pk, act="pause")
    actions.pause(tournament.pk, ada, timedelta(days=2), "Storm")
    assert "The clocks are now stopped until" in pause.submit_form(days=1, reason="Rain")


@pytest.mark.parametrize("button", [{}, {"preview": ""}])
def test_changes_to_different_terms_are_both_kept(open_tab, ada, button):
    tournament = opened(ada, rounds=3)
    older = open_tab("change_terms", tournament.pk)
    open_tab("change_terms", tournament.pk).submit_form(rounds=4, reviews_pairings="on")
    text = older.submit_form(name="Autumn Cup", **button)
    assert "• Rounds: now 4.<br>• Show me the pairings first: now ticked.<br>Check" in text
    older.submit_form()
    tournament.refresh_from_db()
    assert (tournament.name, tournament.rounds.count(), tournament.reviews_pairings) == ("Autumn Cup", 4, True)


def test_changes_to_different_club_details_are_both_kept(open_tab, ada):
    club = clubs.found_club(ada, "Berlin")
    open_tab("describe_club", club.slug).submit_form(description="One\r\nTwo", contact="Ada")
    older = open_tab("describe_club", club.slug)
    open_tab("describe_club", club.slug).submit_form(place="<b>Hall</b>", description="Three", contact="")
    response = older.client.post(older.form.action, older.form.values | {"dates": "Mondays"})
    assert "<b>Hall" not in response.text
    older.show_response(response)
    assert "Where we meet: now <b>Hall</b>." in older.text
    older.submit_form()
    club.refresh_from_db()
    assert (club.description, club.place, club.dates, club.contact) == ("Three", "<b>Hall</b>", "Mondays", "")


def test_renaming_a_club_does_not_make_it_public_again(open_tab, ada):
    club = clubs.found_club(ada, "Berlin")
    older = open_tab("organise_club", club.slug, action="settings")
    clubs.change_club(club, ada, "Berlin", is_open=False, members_only=True)
    assert "Only members can see the club: now ticked." in older.submit_form(name="Berlin West")
    older.submit_form()
    club.refresh_from_db()
    assert (club.name, club.is_open, club.is_members_only) == ("Berlin West", False, True)


def test_the_club_forms_store_members_only_as_by_invitation(open_tab, client, ada):
    client.post(reverse("new_club"), {"name": "Bonn", "is_open": "on", "members_only": "on"})
    open_tab("organise_club", clubs.found_club(ada, "Berlin").slug, action="settings").submit_form(members_only="on")
    assert list(Club.objects.values_list("is_open", "is_members_only")) == [(False, True)] * 2


def test_clearing_members_only_does_not_open_a_club_that_has_both_flags(open_tab, ada):
    club = clubs.found_club(ada, "Berlin", is_open=True, members_only=True)
    open_tab("organise_club", club.slug, action="settings").submit_form(members_only=[])
    club.refresh_from_db()
    assert (club.is_open, club.is_members_only) == (False, False)


def test_taking_an_invitation_back_does_not_remove_a_new_member(open_tab, ada, ben):
    club = clubs.found_club(ada, "Berlin")
    membership = club.memberships.create(player=ben, role="invited")
    older = open_tab("organise_club", club.slug, action=f"members/{membership.pk}/")
    clubs.join(club, ben)
    assert "Ben is now a member." in older.submit_form(act="take_back")
    assert club.role_of(ben) == "member"


def test_a_corrected_single_game_is_neither_overwritten_nor_removed(open_tab, evening, ada, members):
    slip = Slip("card", timezone.localdate(), [(members[0], 120), (members[1], 90)])
    game = enter_game(evening.club, ada, slip)
    edit, removal = (open_tab("single_game", evening.club.slug, game.pk, action=action) for action in ("", "remove"))
    correct_game(evening.club, ada, game.pk, replace(slip, totals=[(members[0], 0), (members[2], 90)]))
    assert "• Total 1: now 0. You entered 125.<br>• Player 2: now P3.<br>" in edit.submit_form(total1=125)
    assert "Player 2: now P3." in removal.submit_form()
    assert [seat.total for seat in game.seats.all()] == [0, 90]
    assert "The game is removed." in removal.submit_form()


def test_a_friend_is_not_replaced_unseen(open_tab, ada, ben, cleo):
    tournament = opened(ada)
    for player in (ben, cleo):
        clubs.join(tournament.club, player)
    enter_member(tournament.pk, ada, add_offline_member(tournament.club, ada, "Willi").username)
    older = open_tab("tournament_friends", tournament.pk)
    name_friend(tournament.pk, ada, "Willi", "Ben")
    assert "The friend is now Ben." in older.submit_form(friend="Cleo")
    older.submit_form()
    assert tournament.friends.get(is_current=True).player == cleo


def test_a_move_in_a_league_conflicts_only_for_the_same_player(open_tab, ada, members):
    league = leagues.opened(ada, members)
    same_player, other_player = (open_tab("organise_league", league.pk, act="move") for _device in range(2))
    league_actions.move(league.pk, ada, "P1", 2, "New")
    assert "P1 has been moved to division 2." in same_player.submit_form(name="P1", level=1, reason="Strong")
    assert "The player is moved." in other_player.submit_form(name="P2", level=1, reason="Strong")
    assert "The player is moved." in same_player.submit_form()


@pytest.mark.slow
def test_line_ups_and_proposals_of_the_same_club_conflict(client, db):
    home, away = sides.side("Home"), sides.side("Away")
    match = sides.challenged(home, away)
    client.force_login(home.organiser)
    line_up, call_off = (Tab(client, match.get_absolute_url(), action) for action in ("line-up", "call-off"))
    home.line_up(match, ["H1", "H2"])
    assert "Home Club has named its line-up." in call_off.submit_form()
    assert "Board 2: now H2. You entered H3." in line_up.submit_form(board_1="H1", board_2="H3")
    away.line_up(match)
    assert CONFLICT not in line_up.submit_form()
    assert (line_up.status_code, "This match has started." in line_up.text) == (409, True)
    proposal = Tab(client, match.get_absolute_url(), "proposals")
    proposals.propose(match.pk, home.organiser, home.club.slug, "draw", "Agreed", 1)
    assert "which yours would replace" in proposal.submit_form(act="pause", days=2, reason="Holidays")
    assert match.proposals.get().act == "draw"

    client.force_login(away.organiser)
    answer = Tab(client, match.get_absolute_url(), f"proposals/{match.proposals.get().pk}/")
    sides.resign(sides.again(match), home.members[0])
    assert "The game at table 1 has a new result." in answer.submit_form(agree="")
    assert "It is done" in answer.submit_form(agree="")


def test_a_legal_text_is_not_overwritten(open_tab, ada):
    Player.objects.filter(pk=ada.pk).update(is_staff=True)
    older = open_tab("edit_imprint")
    open_tab("edit_imprint").submit_form(text="First street")
    assert "Text: now First street. You entered Second street." in older.submit_form(text="Second street")
    assert text_to_edit("imprint", "en") == "First street"
    older.submit_form()
    assert text_to_edit("imprint", "en") == "Second street"
