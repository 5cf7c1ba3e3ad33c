"""The mail that asks a member to take over the results of a member without an address."""

from django.utils.translation import gettext as _

from games.outbox.letters import Letter, button, heading, link, paragraph, small_print, to_type
from games.outbox.models import Mail
from games.outbox.notices import notice
from tournaments.models import MergeRequest


@notice("merge_requested")
def merge_requested(mail: Mail) -> Letter | None:
    request = MergeRequest.objects.filter_pending().filter(pk=mail.facts["merge"]).first()
    if request is None:
        return None
    names = {"club": request.club.name, "name": request.source.get_full_name()}
    title = _("Did you play as {name}?").format(**names)
    explanation = _(
        "{club} has results under the name {name}, and its organisers think that they are yours. If you agree, they "
        "move to your account and count for your rating. That cannot be undone."
    )
    blocks = [
        heading(title),
        paragraph(explanation.format(**names)),
        to_type(_("If you agree, reply with"), _("accept")),
        to_type(_("Or else with"), _("decline")),
        button(_("Answer on the site"), link("answer_merge", request.club.slug, request.pk)),
        small_print(_("If you do nothing, nothing changes.")),
    ]
    return Letter("club", f"Zatre: {title}", blocks)
