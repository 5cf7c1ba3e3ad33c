"""The imprint, the privacy notice and the terms, and the page on which staff write them."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_safe

from games.legal import texts
from games.legal.models import LONGEST_TEXT
from games.lib.errors import NotFound, Refused
from games.lib.limits.sizes import accept_long_fields
from games.lib.locks import lock_in_order
from games.lib.site import Page
from games.players.models import Player
from games.views.access import player_of
from games.views.versions import VersionedForm, lock_on_post


class TextForm(VersionedForm):
    text = forms.CharField(label=_("Text"), required=False, widget=forms.Textarea({"rows": 22}))


@lock_on_post
def lock_staff_on_post(page: Page) -> None:
    """A text that is not yet written has no row to lock, so the rows of all its possible editors are locked."""
    lock_in_order(Player.objects.filter(is_staff=True))


@require_safe
def show(request: HttpRequest, page: Page) -> HttpResponse:
    wording = texts.wording_for(page, get_language() or "en")
    return render(request, "legal/page.html", {"page": page, "wording": wording})


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@lock_staff_on_post
@accept_long_fields(text=2 * LONGEST_TEXT)
def edit(request: HttpRequest, page: Page) -> HttpResponse:
    editor, language = player_of(request), request.GET.get("language", get_language())
    texts.check_editor(editor)
    if language not in dict(settings.LANGUAGES):
        raise NotFound(
            "bad_language", _("The languages are: {codes}.").format(codes=", ".join(dict(settings.LANGUAGES)))
        )
    text = texts.text_to_edit(page, language)
    form = TextForm(request.POST if request.method == "POST" else None, initial={"text": text})
    form.fields["text"].widget.attrs["lang"] = language
    if form.is_valid():
        try:
            texts.save_text(editor, page, language, form.cleaned_data["text"])
        except Refused as refusal:
            form.add_error("text", refusal.message)
        else:
            messages.success(request, _("The text is saved."))
            return redirect(f"{request.path}?language={language}")
    context = {
        "page": page,
        "edited": language,
        "form": form,
        "wording": texts.wording_for(page, language),
        "figures": {f"{{{name}}}": value for name, value in texts.figures().items()},
    }
    return render(request, "legal/edit.html", context, status=form.status_code)
