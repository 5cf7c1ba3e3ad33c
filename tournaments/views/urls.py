from django.urls import URLPattern, URLResolver, include, path

from tournaments.views import downloads, entering, friends, noted_games, opening, organising, pages, positions

_of_one: list[URLPattern | URLResolver] = [
    path("", pages.overview, name="tournament"),
    path("rounds/<int:number>/", pages.one_round, name="tournament_round"),
    path("rounds/<int:round_number>/tables/<int:table_number>/notes/", noted_games.of_table, name="table_notes"),
    path("rounds/<int:round_number>/moves/<int:number>/", positions.position, name="tournament_position"),
    path("crosstable/", pages.crosstable, name="crosstable"),
    path("tiebreaks/<int:number>/<str:code>/", pages.tiebreak, name="tiebreak"),
    path("log/", pages.public_log, name="tournament_log"),
    path("print/", pages.printable, name="print_tournament"),
    path("standings.csv", downloads.spreadsheet, name="tournament_csv"),
    path("report.trf", downloads.report, name="tournament_trf"),
    path("enter/", entering.enter, name="enter_tournament"),
    path("withdraw/", entering.withdraw, name="withdraw_from_tournament"),
    path("byes/<int:number>/", entering.ask_for_bye, name="ask_for_bye"),
    path("byes/<int:number>/take-back/", entering.take_back_bye, name="take_back_bye"),
    path("organise/terms/", opening.change_terms, name="change_terms"),
    path("", include("tournaments.views.evenings.urls")),
    path("organise/", organising.organise, name="organise"),
    path("organise/friends/", friends.friends, name="tournament_friends"),
    path("organise/games/<int:game_id>/", organising.correct, name="correct_result"),
]

urlpatterns = [
    path("clubs/<slug:slug>/tournaments/new/", opening.new_tournament, name="new_tournament"),
    path("tournaments/<int:tournament_id>/", include(_of_one)),
]
