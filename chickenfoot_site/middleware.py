from collections.abc import Callable
from urllib.parse import unquote

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.forms.accounts import time_zones

View = Callable[[HttpRequest], HttpResponse]


def content_security_policy(get_response: View) -> View:
    """Nothing inline, and nothing from another site."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Safari before 15.4 does not count WebSockets as 'self'.
        socket = f"{'wss' if request.is_secure() else 'ws'}://{request.get_host()}"
        response["Content-Security-Policy"] = (
            f"default-src 'self'; connect-src 'self' {socket}; object-src 'none'; "
            "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
        )
        return response

    return middleware


def local_time(get_response: View) -> View:
    """Dates in the zone that the player chose, or else the one that their browser reported."""

    def middleware(request: HttpRequest) -> HttpResponse:
        zone = getattr(request.user, "time_zone", "") or unquote(request.COOKIES.get("zone", ""))
        with timezone.override(zone if zone in time_zones() else None):
            return get_response(request)

    return middleware
