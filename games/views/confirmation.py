"""The pages between a sign-up and its confirmed address."""

from contextlib import suppress
from typing import Any

from allauth.account import views
from allauth.account.utils import perform_login
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.lib.locks import lock_in_order
from games.players import unconfirmed
from games.players.addresses import has_written_from
from games.players.models import Player
from games.views.account_forms import FirstPasswordForm


@require_safe
@never_cache
def verification_sent(request: HttpRequest) -> HttpResponse:
    context = {"address": unconfirmed.noted_details(request).get("email"), "days": unconfirmed.LAPSES_AFTER.days}
    return render(request, "account/verification_sent.html", context)


class ConfirmAddress(views.ConfirmEmailView):  # type: ignore[misc]
    """An account's first address opens it. In a browser that has not shown the password, that password ends.

    A further address may be mistyped, so its reader must also show that they are the player: by logging in, or by
    having replied from it.
    """

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with suppress(Http404):
            address = self.get_object().email_address
            player = address.user
            if player.email and request.user != player and not has_written_from(player, address.email):
                logout(request)
                messages.info(request, _("To add this address, log in as {name}.").format(name=player.username))
                return redirect_to_login(request.get_full_path())
        response: HttpResponse = super().dispatch(request, *args, **kwargs)
        return response

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context: dict[str, Any] = super().get_context_data(**kwargs)
        if self.object and self._needs_password(self.object.email_address.user):
            context.setdefault("form", FirstPasswordForm())
        return context

    @transaction.atomic
    def post(self, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            address = self.get_object().email_address
            owner = Player.objects.filter(emailaddress=address)
            # A guest who was invited at that address hands their invitations over.
            lock_in_order(owner, Player.objects.filter(guest_address=address.email.lower()))
            player = owner.get()
            # Read again under the lock: a correction or a second click may have come first.
            self.object = self.get_object()
        except Http404, Player.DoesNotExist:
            return self._page(None)
        if not self.object.email_address.can_set_verified():
            return self._page(self.object)
        is_first = not player.email
        if self._needs_password(player):
            form = FirstPasswordForm(self.request.POST)
            if not form.is_valid():
                return self._page(self.object, form=form)
            player.set_password(form.cleaned_data["password"] or None)
            player.save(update_fields=["password"])
        response: HttpResponse = super().post(*args, **kwargs)
        if is_first:
            unconfirmed.forget_details(self.request)
            if not self.request.user.is_authenticated:
                player.refresh_from_db()
                response = perform_login(self.request, player, redirect_url=self.get_next_url())
        return response

    def _needs_password(self, player: Player) -> bool:
        is_known = self.request.user == player or unconfirmed.gave_password(self.request, player)
        return not player.email and not is_known

    def _page(self, confirmation: Any, **context: Any) -> HttpResponse:
        self.object = confirmation
        page: HttpResponse = self.render_to_response(self.get_context_data(**context))
        return page
