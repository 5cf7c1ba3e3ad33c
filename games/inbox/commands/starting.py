"""The commands that start a game."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _

from games import actions
from games.actions.open_seats import seats_on_offer, take_or_post_seat
from games.engine.length import LENGTH, SHORT
from games.engine.rule_sets import NAMES
from games.inbox.commands.members import member
from games.inbox.replies import Reply, command
from games.models import Game
from games.notices import story
from games.notices.vocabulary import option_terms
from games.players.zones import when


@command("challenge")
def challenge(reply: Reply) -> None:
    _challenge(reply, length="")


@command("short challenge")
def short_challenge(reply: Reply) -> None:
    _challenge(reply, SHORT)


def _challenge(reply: Reply, length: str) -> None:
    opponents = re.findall(r'"[^"]*" <[^<>]*>|\S+', reply.argument)
    game = actions.challenge(member(reply), opponents, _usual_terms(reply, length))
    # As they were typed: a player name would tell that an address has an account.
    title = _("You have challenged {names}").format(names=", ".join(opponents))
    reply.confirm(title, _state(game, _("It starts when everyone has accepted.")))


@command("new game", locks=lambda reply: [seats_on_offer(reply.player)])
def new_game(reply: Reply) -> None:
    game = take_or_post_seat(member(reply), _usual_terms(reply, reply.argument))
    if game.host is None or game.host == reply.player:
        reply.confirm(_("Your open seat is posted"), _state(game, _("It starts when someone takes that seat.")))
    else:
        title = _("You have taken a seat at {name}'s game").format(name=game.host.username)
        reply.confirm(title, _state(game, _("It starts when every seat is taken.")))


@command("solo")
def solo(reply: Reply) -> None:
    """The first turn's mail is the answer."""
    asked = reply.argument.split()
    terms = _usual_terms(reply, SHORT if SHORT in asked else "")
    last = Game.objects.filter(pk=reply.only_game_id or 0, is_solo=True).first()
    if last and not asked:
        terms = replace(terms, options=last.options, is_public=last.is_public)
    actions.start_solo(
        member(reply), replace(terms, rules=next((name for name in NAMES if name in asked), terms.rules))
    )


def _usual_terms(reply: Reply, length: str) -> actions.Terms:
    """The rule set is that of the mail's game, or else of the player's latest."""
    rules = Game.objects.filter(seats__player=reply.player).order_by("-pk").values_list("rules_name", flat=True)
    name = rules.filter(pk=reply.only_game_id or 0).first() or rules.first()
    return actions.Terms(name or actions.Terms.rules, options={LENGTH.name: length} if length else {})


def _state(game: Game, waits_for: str) -> str:
    terms = [story.rules_title(game.rules), story.time_control(game), *option_terms(game.rules, with_defaults=False)]
    sentences = [_("This is game {id} ({terms}), and anyone can watch it.").format(id=game.pk, terms=", ".join(terms))]
    if game.expires_at is None:
        sentences.append(_("It has started. You get a mail whenever it is your turn."))
    else:
        sentences += [waits_for, _("Otherwise it is called off on {date}.").format(date=when(game.expires_at))]
    return " ".join(sentences)
