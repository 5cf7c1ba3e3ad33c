"""Tells why a reply did nothing: at the player's own address, so that a forged sender gets no mail from us."""

from games import notices
from games.inbox.replies import Reply
from games.lib.errors import Refused
from games.lib.limits.rates import DAY, HOUR, Rate
from games.models import Game
from games.players.accounts import clean_address
from games.players.models import Player

# Two programs that answer each other must soon fall silent. A person who tries moves gets more patience.
EXPLANATIONS = Rate("explanations", 6, HOUR)
REFUSALS = Rate("refusals", 30, HOUR)
DEACTIVATIONS = Rate("explanations to a deactivated player", 1, DAY)


def explain(reply: Reply, refusal: Refused) -> None:
    rate = EXPLANATIONS if refusal.code in ("nothing", "ambiguous") else REFUSALS
    if not rate.allows(reply.player.mail_address):
        return
    game_id = reply.only_game_id
    if reply.is_to_sheet:
        reply.send_to_friend(notices.sheet_refused, reason=refusal.message)
    elif game_id and Game.objects.filter(pk=game_id).exclude(started_at=None).exists():
        explain_in_game(reply, game_id, refusal.message)
    else:
        reply.follow_up(notices.explanation, reason=refusal.message)


def explain_in_game(reply: Reply, game_id: int, reason: str) -> None:
    reply.send_about(Game.objects.get(pk=game_id), notices.refused, reason=reason)


def explain_deactivation(player: Player) -> None:
    if player.mail_address and DEACTIVATIONS.allows(player.mail_address):
        notices.deactivated.send(player)


def report_stranger(reply: Reply, sender: str) -> None:
    try:
        address = clean_address(sender)
    except Refused:
        address = ""
    if EXPLANATIONS.allows(reply.player.mail_address):
        reply.follow_up(notices.stranger, stranger=address)
