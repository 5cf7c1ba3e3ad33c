from django.urls import path

from games.views.study import exploring, puzzles

urlpatterns = [
    path("puzzles/", puzzles.overview, name="puzzles"),
    path("games/<int:game_id>/puzzles/<int:number>/", puzzles.puzzle, name="puzzle"),
    path("games/<int:game_id>/puzzles/<int:number>/preview/", puzzles.preview, name="puzzle_preview"),
    path("games/<int:game_id>/moves/<int:number>/explore/", exploring.explore, name="explore"),
    path("games/<int:game_id>/moves/<int:number>/explore/preview/", exploring.preview, name="explore_preview"),
]
