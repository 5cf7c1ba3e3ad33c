"""The content of an opaque S/MIME mail. The signature is not checked, and proves nothing to us."""

import binascii

lazy from asn1crypto.cms import ContentInfo

MEDIA_TYPES = ("application/pkcs7-mime", "application/x-pkcs7-mime")
LARGEST_SIGNED = 512 * 1024
"""The library takes quadratic time over content that comes in many small pieces."""


def signed_content(body: bytes, transfer_encoding: str) -> bytes | None:
    """A MIME part with its headers. None if the mail is encrypted, damaged or too large."""
    if len(body) > LARGEST_SIGNED:
        return None
    try:
        wrapping = ContentInfo.load(binascii.a2b_base64(body) if transfer_encoding.lower() == "base64" else body)
        if wrapping["content_type"].native != "signed_data":
            return None
        content = wrapping["content"]["encap_content_info"]["content"].native
    except AttributeError, LookupError, RecursionError, TypeError, ValueError:
        return None
    return content if isinstance(content, bytes) else None
