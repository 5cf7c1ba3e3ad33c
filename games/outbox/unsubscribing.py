"""The link that stops a player's mail (RFC 8058). It is not the reply token, so passing it on gives no turn away."""

from django.core import signing

from games.outbox.letters import link

_signer = signing.Signer(salt="unsubscribe", sep=".")


def unsubscribe_link(player_id: int) -> str:
    return link("unsubscribe", _signer.sign(str(player_id)))


def player_id_in(key: str) -> int | None:
    try:
        return int(_signer.unsign(key))
    except signing.BadSignature:
        return None
