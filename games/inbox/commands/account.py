"""The commands about a player's own account."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.inbox.commands.members import member
from games.inbox.replies import Reply, command
from games.lib.limits.rates import HOUR, Rate
from games.notices.pacing import apply_wishes
from games.outbox.letters import link
from games.players.login_links import login_link
from games.players.models import Player

LOGIN_LINKS = Rate("login links", 5, HOUR)


@command("digest")
def digest(reply: Reply) -> None:
    player, is_on = member(reply), reply.argument == "on"
    player.turn_mail = Player.TurnMail.DIGEST if is_on else Player.TurnMail.EACH
    player.save(update_fields=["turn_mail"])
    apply_wishes(player, timezone.now())
    if player.is_unsubscribed:
        words = _("But you have unsubscribed, so you get only reminders until you undo that in your settings: {url}")
    elif is_on:
        words = _(
            "It comes at {hour}, on each day that a game waits for you. A turn that cannot wait so long still gets "
            "a mail of its own. To go back, reply “digest off”."
        )
    else:
        words = _("You get a mail whenever it is your turn.")
    words = words.format(url=link("settings"), hour=f"{player.digest_hour:02}:00 ({player.time_zone})")
    reply.confirm(_("The daily digest is on") if is_on else _("The daily digest is off"), words)


@command("receipts")
def receipts(reply: Reply) -> None:
    player = member(reply)
    player.wants_receipts = reply.argument == "on"
    player.save(update_fields=["wants_receipts"])
    if player.wants_receipts:
        words = _("Each move that you play by mail gets one. To stop them, reply “receipts off”.")
        reply.confirm(_("Receipts are on"), words)
    else:
        words = _("The game's next mail tells you what your move scored. A refused move is still answered at once.")
        reply.confirm(_("Receipts are off"), words)


@command("login")
def login(reply: Reply) -> None:
    """The link goes to the main address, so a reply address that has leaked opens no account."""
    player = member(reply)
    if not LOGIN_LINKS.allows(player.pk):
        sentence = _("You have had {count} login links in this hour. Use the last one, or try later.")
        raise LOGIN_LINKS.refusal(player.pk, sentence.format(count=LOGIN_LINKS.most))
    login_link.send(player)
