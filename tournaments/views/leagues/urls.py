from django.urls import include, path

from tournaments.views.leagues import entering, organising, pages

_of_one = [
    path("", pages.overview, name="league"),
    path("seasons/<int:number>/", pages.one_season, name="league_season"),
    path("log/", pages.public_log, name="league_log"),
    path("standings.csv", pages.spreadsheet, name="league_csv"),
    path("enter/", entering.join, name="join_league"),
    path("withdraw/", entering.leave, name="leave_league"),
    path("organise/", organising.organise, name="organise_league"),
]

urlpatterns = [
    path("clubs/<slug:slug>/leagues/new/", organising.new_league, name="new_league"),
    path("leagues/<int:league_id>/", include(_of_one)),
]
