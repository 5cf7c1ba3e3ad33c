"""A short text that changes whenever a game's page would. It is made only of what the viewer may see."""

import json
from collections.abc import Mapping
from hashlib import sha256

from django.db.models import Model
from django.utils import timezone

from games.clocks.outages.grace import grace_end
from games.players.zones import how_long
from games.visibility import Sight


def stamp_of(seen: Sight, news: Mapping[str, object]) -> str:
    """`PLAY/REST`: only a change in the first makes an open page draw its table anew."""
    seats = [(seat.label, seat.has_accepted, seat.has_left, seat.place) for seat in seen.seats]
    has_shown = seen.own_seat and seen.own_seat.has_shown
    play = (seen.status, seen.turn, seen.layout, seen.hand, seen.is_revealed, seen.expires_at, seats, has_shown)
    clock = seen.deadline and (seen.deadline, grace_end(seen.deadline), how_long(seen.deadline - timezone.now()))
    banks = [how_long(seat.bank) for seat in seen.seats]
    return f"{_digest(play)}/{_digest((clock, banks, news))}"


def _digest(facts: object) -> str:
    text = json.dumps(facts, default=lambda fact: fact.pk if isinstance(fact, Model) else str(fact))
    return sha256(text.encode()).hexdigest()[:12]
