from django.urls import include, path

urlpatterns = [
    path("", include("tournaments.events.urls")),
    path("", include("tournaments.matches.urls")),
    path("", include("tournaments.views.clubs.urls")),
    path("", include("tournaments.views.leagues.urls")),
    path("", include("tournaments.views.urls")),
]
