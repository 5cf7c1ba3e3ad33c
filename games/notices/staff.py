"""The mails for those who run the site."""

from django.utils.translation import gettext as _

from games.outbox.letters import Letter, button, heading, link, paragraph, quotation
from games.outbox.models import Mail
from games.outbox.notices import notice
from games.social.chat.models import Report
from games.social.chat.reading import MOST_IN_A_MAIL


@notice("reported")
def reported(mail: Mail) -> Letter | None:
    report = Report.objects.filter(pk=mail.facts["report"], is_settled=False).first()
    if report is None:
        return None
    name = report.game.ordered_seats[report.seat].name
    title = _("Chat in game {id} was reported").format(id=report.game_id)
    words = _("{reporter} asks you to read what {name} has said.").format(reporter=report.reporter, name=name)
    said = [quotation(name, remark.text) for remark in report.remarks().reverse()[:MOST_IN_A_MAIL]]
    return Letter("report", f"Zatre: {title}", [heading(title), paragraph(words), *said[::-1]], can_be_answered=False)


@notice("mail_set_aside")
def mail_set_aside(mail: Mail) -> Letter:
    title = _("Incoming mail {id} was set aside").format(id=mail.facts["incoming"])
    words = _(
        "Reading it failed each time. Search the workers' log for “Could not deal with”. "
        "Once the cause is gone, choose “Read again” in the admin."
    )
    admin = button(_("Open the admin"), link("admin:inbox_incoming_changelist") + "?state=set_aside")
    return Letter("report", f"Zatre: {title}", [heading(title), paragraph(words), admin], can_be_answered=False)
