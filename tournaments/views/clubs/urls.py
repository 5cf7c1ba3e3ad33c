from django.urls import path

from tournaments.views import noted_games
from tournaments.views.clubs import details, guests, leaderboard, offline, organising, pages, roster, single_games, year

urlpatterns = [
    path("clubs/", pages.clubs, name="clubs"),
    path("clubs/new/", pages.new_club, name="new_club"),
    path("clubs/<slug:slug>/", pages.club, name="club"),
    path("clubs/<slug:slug>/leaderboard/", leaderboard.leaderboard, name="club_leaderboard"),
    path("clubs/<slug:slug>/year/", year.year_table, name="club_this_year"),
    path("clubs/<slug:slug>/year/<int:year>/", year.year_table, name="club_year"),
    path("clubs/<slug:slug>/games/", single_games.listing, name="single_games"),
    path("clubs/<slug:slug>/games/new/", single_games.edit, name="new_single_game"),
    path("clubs/<slug:slug>/games/<int:single_id>/", single_games.edit, name="single_game"),
    path("clubs/<slug:slug>/games/<int:single_id>/remove/", single_games.remove, name="remove_single_game"),
    path("clubs/<slug:slug>/games/<int:single_id>/notes/", noted_games.of_single_game, name="single_game_notes"),
    path("clubs/<slug:slug>/describe/", details.describe, name="describe_club"),
    path("clubs/<slug:slug>/write/", details.write, name="write_to_members"),
    path("clubs/<slug:slug>/join/", pages.join, name="join_club"),
    path("clubs/<slug:slug>/leave/", pages.leave, name="leave_club"),
    path("clubs/<slug:slug>/invitation/<str:key>/", guests.invitation, name="club_invitation"),
    path("clubs/<slug:slug>/organise/", organising.organise, name="organise_club"),
    path("clubs/<slug:slug>/invite/", organising.invite, name="invite_to_club"),
    path("clubs/<slug:slug>/settings/", organising.change, name="change_club"),
    path("clubs/<slug:slug>/members/<int:membership_id>/", organising.member, name="club_member"),
    path("clubs/<slug:slug>/offline/", offline.offline_members, name="offline_members"),
    path("clubs/<slug:slug>/offline/<str:member>/", offline.offline_member, name="offline_member"),
    path("clubs/<slug:slug>/invitation/<str:key>/claim/", offline.claim, name="claim_account"),
    path("clubs/<slug:slug>/import/", roster.import_roster, name="import_roster"),
    path("clubs/<slug:slug>/import/confirm/", roster.confirm_roster, name="confirm_roster"),
    path("clubs/<slug:slug>/import/<int:import_id>/", roster.roster_progress, name="roster_progress"),
]
