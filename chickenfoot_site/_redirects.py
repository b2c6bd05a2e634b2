from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.utils.cache import add_never_cache_headers

_View = Callable[[HttpRequest], HttpResponse]


def never_remembered(get_response: _View) -> _View:
    """Or a browser that was once sent on to a tunnel's address would go there for ever, long after it had closed."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if isinstance(response, HttpResponsePermanentRedirect):
            add_never_cache_headers(response)
        return response

    return middleware
