from django.urls import include, path, re_path

from games.api import api
from games.inbox.transport.webhook import take_bounce, take_mail
from games.views import confirmation, sharing
from tournaments.api.clubs import router as clubs_router
from tournaments.api.leagues import router as leagues_router
from tournaments.api.tournaments import router as tournaments_router
from tournaments.matches.api import router as matches_router
from zatre_site import admin
from zatre_site.middleware.bad_requests import render_bad_request
from zatre_site.monitoring import views
from zatre_site.monitoring.health import healthz

api.add_router("", clubs_router)
api.add_router("", tournaments_router)
api.add_router("", matches_router)
api.add_router("", leagues_router)

handler400 = render_bad_request

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("status/", views.status_page, name="status"),
    path("metrics", views.metrics, name="metrics"),
    path("admin/", admin.site.urls),
    # Mailgun posts the mail unchanged only to an address that ends in "mime".
    re_path(r"^mail/inbound(?:_mime)?/?$", take_mail),
    re_path(r"^mail/bounces/?$", take_bounce),
    path("api/v1/", api.urls),
    # These stand in for allauth's own, at the same paths.
    path("accounts/email/", sharing.Addresses.as_view(), name="account_email"),
    path("accounts/confirm-email/", confirmation.verification_sent, name="account_email_verification_sent"),
    path("accounts/confirm-email/<str:key>/", confirmation.ConfirmAddress.as_view(), name="account_confirm_email"),
    path("accounts/", include("allauth.urls")),
    path("accounts/login/who/", sharing.choose_player, name="choose_player"),
    path("settings/sharing/", sharing.share_mailbox, name="share_mailbox"),
    path("sharing/invitation/<str:key>/", sharing.invitation, name="sharing_invitation"),
    path("", include("games.urls")),
    path("", include("tournaments.urls")),
]
