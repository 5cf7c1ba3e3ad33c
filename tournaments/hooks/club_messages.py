"""Who in a club reads a reply: the person who wrote the answered message, or else the organisers."""

from games.inbox.replies import Reply
from tournaments.hooks.passing_on import pass_on
from tournaments.models import MEMBERS, Club, Membership


def write_back(reply: Reply) -> None:
    """If the writer of a message to all no longer organises, those who do get the answer."""
    facts = reply.answers.facts
    club = Club.objects.get(pk=facts["club"])
    if facts.get("to_all"):
        organisers = club.players(Membership.Role.ORGANISER)
        readers = organisers.filter(pk=facts["writer"]) or organisers
    else:
        readers = club.players(*MEMBERS, Membership.Role.INVITED, Membership.Role.DECLINED).filter(pk=facts["writer"])
    pass_on(reply, club, readers)


def write_to_organisers(reply: Reply, club: Club, how_to_accept: str) -> None:
    pass_on(reply, club, club.players(Membership.Role.ORGANISER), how_to_accept)
