import json
from uuid import uuid4

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt

from games.lib.limits.models import Tally
from games.players.tokens import holder_of
from zatre_site.urls import urlpatterns as site_patterns


@csrf_exempt
def bare(request: HttpRequest) -> HttpResponse:
    if holder_of(request.headers["Authorization"].removeprefix("Bearer ")) is None:
        return HttpResponse(status=401)
    row = Tally.objects.create(key=uuid4().hex, slot=json.loads(request.body)["turn"], ends_at=timezone.now())
    return JsonResponse({"id": row.pk})


urlpatterns = [path("api/v1/bare", bare), *site_patterns]
