"""The site for a WSGI server. `web` serves it with granian, through `gateway`."""

from collections.abc import Iterable
from importlib import import_module
from io import BytesIO
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application

from zatre_site.serving.uploads import LARGEST_BODY, TOO_LARGE

_django = get_wsgi_application()
import_module("zatre_site.serving.heartbeat").start()  # It needs the models, which the line above loads.


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    # Django takes a body without a stated length for an empty one, and a server may pass a chunked body on as it is.
    if "HTTP_TRANSFER_ENCODING" in environ and not environ.get("CONTENT_LENGTH"):
        body = environ["wsgi.input"].read(LARGEST_BODY + 1)
        environ |= {"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))}
    if int(environ.get("CONTENT_LENGTH") or 0) > LARGEST_BODY:
        start_response("413 Content Too Large", [("Content-Type", "text/plain")])
        return [TOO_LARGE.encode()]
    return _django(environ, start_response)
