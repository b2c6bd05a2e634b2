from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

_View = Callable[[HttpRequest], HttpResponse]


def never_stored(get_response: _View) -> _View:
    """For all but static files, since every other answer depends on who asks.

    Left to themselves, a CDN keeps even a redirect or a 404 if its path ends in .csv, and a browser that was once sent
    on to a tunnel's address goes there long after it has closed.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        add_never_cache_headers(response)
        return response

    return middleware
