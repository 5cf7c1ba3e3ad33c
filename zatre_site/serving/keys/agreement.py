"""The first process to start records its key. With another key, sessions and links would fail now and then."""

from django.utils.crypto import salted_hmac

from zatre_site.serving.keys.models import KeyPrint


def is_the_sites_key() -> bool:
    known, _is_new = KeyPrint.objects.get_or_create(pk=1, defaults={"digest": _digest()})
    return known.digest == _digest()


def adopt_key() -> None:
    KeyPrint.objects.update_or_create(pk=1, defaults={"digest": _digest()})


def _digest() -> str:
    return salted_hmac("zatre.key-print", "", algorithm="sha256").hexdigest()
