import logging
from collections.abc import Callable

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import get_language_from_request

from games.forms import zones
from games.models import Player
from games.models.players import Restriction
from games.services import _outages, renewal
from games.services.guards import TooMany
from games.services.permissions import why_not
from games.views._errors import server_error

logger = logging.getLogger(__name__)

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
    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(zones.of(request, request.user)):
            return get_response(request)

    return middleware


class Sessions(SessionMiddleware):
    """Only a sign-out ends the cookie. One that is unknown here may be in a backup that is yet to be restored."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        if request.session.is_empty() and not request.session.modified:
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response


def keep_signed_in(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        is_renewed = isinstance(request.user, Player) and renewal.renew(request, request.user)
        response, name = get_response(request), settings.LANGUAGE_COOKIE_NAME
        if is_renewed and name in request.COOKIES and name not in response.cookies:
            age = settings.LANGUAGE_COOKIE_AGE
            response.set_cookie(name, get_language_from_request(request), age, samesite="Lax")
        return response

    return middleware


def turn_away_the_suspended(get_response: View) -> View:
    """Signs a suspended player out and tells them why, whether they were already in or have just signed in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if isinstance(request.user, Player) and (reason := why_not(request.user, Restriction.SUSPEND)):
            auth.logout(request)
            messages.error(request, reason)
            return redirect("account_login")
        return get_response(request)

    return middleware


class ExplainLimits(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, TooMany):
            return render(request, "429.html", {"reason": str(exception)}, status=429)
        if _outages.explain(exception):  # Here too, or the log would get a traceback for each page until it is mended.
            _outages.log_failure(logger, exception, "A page failed")
            return server_error(request, exception)
        return None
