from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.views.lessons import board_lessons, lessons
from games.views.search_engines import listed


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return listed(render(request, "games/rules.html", {"lessons": lessons(), "board": board_lessons()}))
