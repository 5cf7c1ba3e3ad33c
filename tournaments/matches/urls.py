from django.urls import path

from tournaments.matches import views

urlpatterns = [
    path("clubs/<slug:slug>/matches/new/", views.new_match, name="new_match"),
    path("matches/<int:match_id>/", views.overview, name="match"),
    path("matches/<int:match_id>/line-up/", views.line_up, name="match_line_up"),
    path("matches/<int:match_id>/call-off/", views.call_off, name="call_match_off"),
    path("matches/<int:match_id>/proposals/", views.propose, name="match_propose"),
    path("matches/<int:match_id>/proposals/<int:proposal_id>/", views.answer, name="answer_proposal"),
]
