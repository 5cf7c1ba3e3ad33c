"""Tokens for the API."""

import secrets
from hashlib import sha256

from games.players.models import ApiToken, Player


def issue_token(player: Player, name: str) -> str:
    """The only time that the token itself is seen."""
    token = f"zatre_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(player=player, name=name, digest=_digest(token))
    return token


def holder_of(token: str) -> Player | None:
    return Player.objects.filter(api_tokens__digest=_digest(token), is_active=True).first()


def _digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
