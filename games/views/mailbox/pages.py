import time
from datetime import datetime, timedelta

from django import forms
from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.csp import CSP
from django.utils.translation import gettext_lazy as _
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.csp import csp_override
from django.views.decorators.http import require_http_methods, require_safe

from games.inbox.models import Incoming
from games.inbox.receiving import mail_answered_at, receive
from games.lib.errors import Refused
from games.models import Game
from games.outbox.models import Mail
from games.views.listing import PAGE_SIZE
from games.views.mailbox import contents
from games.views.mailbox.guard import only_on_this_machine

LONGEST_REPLY = 5000
LONGEST_WAIT = timedelta(seconds=15)
MOST_NEWER = 6
MAIL_POLICY: dict[str, list[str]] = {
    "sandbox": ["allow-top-navigation-by-user-activation"],
    "default-src": [CSP.NONE],
    "style-src": [CSP.UNSAFE_INLINE],
    "form-action": [CSP.NONE],
    "frame-ancestors": [CSP.SELF],
    "base-uri": [CSP.NONE],
}


class ReplyForm(forms.Form):
    words = forms.CharField(
        label=_("Your reply"),
        max_length=LONGEST_REPLY,
        widget=forms.Textarea({"rows": 2, "autocapitalize": "none", "spellcheck": "false"}),
    )


@only_on_this_machine
@require_safe
def mailbox(request: HttpRequest) -> HttpResponse:
    everything, chosen = contents.envelopes(), request.GET.get("to", "").lower()
    shown = [envelope for envelope in everything if chosen in ("", envelope.to.lower())]
    context = {
        "page": Paginator(shown, PAGE_SIZE).get_page(request.GET.get("page")),
        "recipients": sorted({envelope.to.lower() for envelope in everything}),
        "chosen": chosen,
        "is_filling": _is_mail_due(),
    }
    return render(request, "outbox/mailbox.html", context)


@only_on_this_machine
@require_http_methods(["GET", "HEAD", "POST"])
@csp_override(settings.SECURE_CSP | {"frame-src": [CSP.SELF]})
def mail(request: HttpRequest, number: int, since: int | None = None) -> HttpResponse:
    """With `since`, this is an answer to a reply, and the other mails which that caused are listed too."""
    message = contents.opened(number)
    answers = mail_answered_at(contents.reply_address(message))
    form = ReplyForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if answers is None:
            raise Refused("no_reply_address", str(_("This mail cannot be answered.")))
        sent = time.time_ns()
        receive(contents.reply_to(message, form.cleaned_data["words"]), answers)
        return redirect("mailbox_wait", number, sent)
    context = {
        "envelope": contents.envelope(number),
        "text": contents.body(message, "plain"),
        "form": form if answers else None,
        "newer": [each for each in contents.envelopes(since or number) if each.number != number][:MOST_NEWER],
        "is_answer": since is not None,
    }
    return render(request, "outbox/mailbox_mail.html", context, status=Refused.status if form.errors else 200)


@only_on_this_machine
@require_safe
@xframe_options_sameorigin
@csp_override(MAIL_POLICY)
def mail_html(request: HttpRequest, number: int) -> HttpResponse:
    html = contents.body(contents.opened(number), "html").replace("<head>", '<head><base target="_top">', 1)
    return HttpResponse(html)


@only_on_this_machine
@require_safe
def wait(request: HttpRequest, number: int, since: int) -> HttpResponse:
    """Reloads until the workers have dealt with a reply, and then opens what came of it."""
    replier, sent_at = contents.envelope(number).to, contents.moment_of(since)
    is_busy = timezone.now() < sent_at + LONGEST_WAIT and _is_in_progress(sent_at)
    if not is_busy and (new := contents.envelopes(since)):
        answer = next((envelope for envelope in new if envelope.to == replier), new[0])
        return redirect("mailbox_answer", answer.number, since)
    return render(request, "outbox/mailbox_wait.html", {"is_busy": is_busy})


def _is_in_progress(sent_at: datetime) -> bool:
    """Asks in the order in which the work is handed on, so that it cannot slip through between two questions."""
    return (
        Incoming.objects.filter(read_at=None, received_at__gte=sent_at).exists()
        or Game.objects.filter(bot_due_at__isnull=False, turn_started_at__gte=sent_at).exists()
        or _is_mail_due()
    )


def _is_mail_due() -> bool:
    return Mail.objects.filter(state=Mail.State.WAITING, not_before__lte=timezone.now(), error="").exists()
