from django.urls import path

from tournaments.events import pages

urlpatterns = [path("tournaments/", pages.events, name="events")]
