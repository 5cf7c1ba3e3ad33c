"""One mail a day, with every game that waits for its reader."""

from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.notices import bundles
from games.outbox import holding
from games.outbox.letters import Letter, heading, paragraph
from games.outbox.models import Mail
from games.outbox.notices import Role, notice
from games.players.models import Player
from games.visibility import games_waiting_for


def plan_digest(player: Player, now: datetime) -> None:
    """Makes sure that the next one is queued. A day has one digest, even if its hour is changed in between."""
    if player.mails.filter(notice=digest.name, state=Mail.State.WAITING).exists():
        return
    zone, row = player.wishes.zone, digest.row(player)
    day = holding.next_day(zone, player.digest_hour, now)
    while Mail.objects.filter(once=f"digest {player.pk} {day}").exclude(state=Mail.State.WAITING).exists():
        day += holding.DAY
    row.once, row.not_before = f"digest {player.pk} {day}", holding.at_hour(zone, player.digest_hour, day)
    Mail.objects.bulk_create([row], ignore_conflicts=True)


def _go_on(mail: Mail, now: datetime) -> None:
    """Withdraws the turn mails that the digest stands for, and queues its next part or tomorrow's."""
    assert mail.player is not None
    if mail.state == Mail.State.SENT:
        bundles.withdraw_turn_mails(mail)
    if mail.state != Mail.State.DROPPED and mail.facts.get("next_game"):
        digest.row(mail.player, first_game=mail.facts["next_game"], part=mail.facts.get("part", 1) + 1).save()
    elif mail.player.wants_digest and games_waiting_for(mail.player).exists():
        plan_digest(mail.player, now)


@notice("digest", role=Role.TURN, afterwards=_go_on, is_bundle=True)
def digest(mail: Mail) -> Letter | None:
    reader = mail.player
    if reader is None or not reader.wants_digest:
        return None
    waiting = games_waiting_for(reader)
    blocks, next_game = bundles.gather(mail, waiting.filter(pk__gte=mail.facts.get("first_game", 0)))
    if not blocks:
        return None
    count, part = waiting.count(), mail.facts.get("part", 1)
    title = ngettext("{count} game waits for your move", "{count} games wait for your move", count).format(count=count)
    if next_game or part > 1:
        title = _("{title} (part {part})").format(title=title, part=part)
    more = paragraph(_("The other games follow in a separate mail.")) if next_game else None
    return Letter("digest", _("Zatre: {title}").format(title=title), [heading(title), bundles.task(), *blocks, more])
