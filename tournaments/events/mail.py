"""Finding an event by reply: `tournaments` lists those that are open, and `enter` takes one by its number or name."""

from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.typed.spelling import folded, words_in
from games.hooks import MailCommand
from games.inbox.commands.members import member
from games.inbox.replies import Reply, purpose
from games.lib.errors import Refused
from games.lib.locks import Rows
from games.outbox.letters import Block, Letter, button, heading, headline, link, paragraph, small_print, to_type
from games.outbox.models import Mail
from games.outbox.notices import Role, notice
from tournaments.events import lists

MOST_LISTED = 20


def send_list(reply: Reply) -> None:
    """The mail keeps its list, so a number means the same event however late the answer comes."""
    keys = list(lists.open_to(member(reply), timezone.now())[: MOST_LISTED + 1])
    offered = [{"kind": key["kind"], "id": key["id"]} for key in keys[:MOST_LISTED]]
    event_list.send(reply.player, offered=offered, has_more=len(keys) > MOST_LISTED)


@notice("event_list", role=Role.ANSWER)
def event_list(mail: Mail) -> Letter:
    offered = mail.facts["offered"]
    events = lists.described(offered, mail.player, timezone.now())
    blocks: list[Block | None] = [heading(_("Events that you can enter"))]
    for event in events:
        number = 1 + offered.index({"kind": event.kind, "id": event.id})
        blocks += [
            headline(_("No. {number}: {name}").format(number=number, name=event.name)),
            paragraph(" · ".join(filter(None, [*event.facts, event.state]))),
            to_type(_("To take part, reply with"), _("enter {number}").format(number=number)),
        ]
    if events:
        blocks.append(small_print(_("Entering makes you a member of the event's club.")))
    else:
        blocks.append(paragraph(_("There is none at the moment. You get a mail when one of your clubs opens one.")))
    if mail.facts["has_more"]:
        blocks.append(small_print(_("These are the first {count}. The site has them all.").format(count=MOST_LISTED)))
    blocks.append(button(_("All tournaments"), link("events")))
    return Letter("answer", _("Zatre: events that you can enter"), blocks)


def taking_a_number(usual: MailCommand) -> MailCommand:
    """`enter`, which in reply to the list is given as if to a mail about the chosen event."""

    def locks(reply: Reply) -> Iterable[Rows]:
        try:
            return usual.locks(_about_the_chosen(reply)) if usual.locks else ()
        except Refused:
            return ()

    def enter(reply: Reply) -> None:
        if purpose(reply.answers) == event_list.name or not _names_another(reply):
            usual.handler(_about_the_chosen(reply))
        elif reply.may_be_answered():
            send_list(reply)

    return replace(usual, handler=enter, locks=locks)


def _names_another(reply: Reply) -> bool:
    """Than the event that the answered mail is about."""
    if not reply.argument or reply.argument.isdecimal():
        return False
    facts = reply.answers.facts
    return not _named(reply, [{"kind": kind, "id": facts[kind]} for kind in lists.KINDS if kind in facts])


def _named(reply: Reply, keys: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Those with just the typed name, or else with each of its words in theirs."""
    typed, events = reply.argument.split(), lists.described(keys, reply.player, timezone.now())
    fitting = [event for event in events if all(word in folded(event.name) for word in typed)]
    exact = [event for event in fitting if words_in(folded(event.name)) == typed]
    return [{"kind": event.kind, "id": event.id} for event in exact or fitting]


def _about_the_chosen(reply: Reply) -> Reply:
    """The confirmation inherits the changed facts, so `withdraw` works in answer to it."""
    if purpose(reply.answers) != event_list.name:
        if reply.argument.isdecimal():
            sentence = _("A number works only in a reply to the list of events. For that list, reply “tournaments”.")
            raise Refused("no_list", sentence)
        return reply
    facts = reply.answers.facts
    offered = facts["offered"]
    if not offered:
        raise Refused("no_event", _("That list was empty. For a new one, reply “tournaments”."))
    # Alone, the word means the event that the answered mail confirmed, or else the only one.
    meant = [key for key in offered if facts.get(key["kind"]) == key["id"]] or offered
    if reply.argument.isdecimal():
        meant = [key for number, key in enumerate(offered, 1) if number == int(reply.argument)]
    elif reply.argument:
        meant = _named(reply, offered)
    if len(meant) != 1:
        sentence = _("Say which event you mean, by its number in the list. The last one is “enter {number}”.")
        raise Refused("which_event", sentence.format(number=len(offered)))
    (chosen,), mail = meant, copy(reply.answers)
    mail.facts = {name: facts[name] for name in facts if name not in lists.KINDS} | {chosen["kind"]: chosen["id"]}
    return replace(reply, answers=mail, argument="")
