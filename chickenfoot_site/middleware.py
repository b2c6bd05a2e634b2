"""What every page passes through, inside Django."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.models import AnonymousUser
from django.core.cache import caches
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import is_valid_path
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import get_language_from_request

from games.common import outages, zones
from games.common.http import View, remember_language, server_error, signed_in
from games.common.refusals import TooMany
from games.models import Player
from games.players import traces
from games.players.logins import renew
from games.players.permissions import Can, may, why_not
from games.reminders.services import follow_session

logger = logging.getLogger(__name__)
REMEMBER_SECONDS = 60
_WAYS_IN = ("account_login", "personal_link", "use_device_code")  # For the others who share the device.
_OPEN_TO_THE_SUSPENDED = ("about", "privacy", "set_language", "read_banner", *_WAYS_IN)
_LOCK_SECONDS = 30  # So that a worker which died with the lock holds up nobody for long.


def never_stored(get_response: View) -> View:
    """For all but static files, since every other answer depends on who asks.

    Left to themselves, a CDN keeps even a redirect or a 404 if its path ends in .csv, and a browser that was once sent
    on to a tunnel's address goes there long after it has closed.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        add_never_cache_headers(response)
        return response

    return middleware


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


def for_the_player(get_response: View) -> View:
    """Keeps them signed in, in their language and zone."""

    def middleware(request: HttpRequest) -> HttpResponse:
        player, name = signed_in(request), settings.LANGUAGE_COOKIE_NAME
        with timezone.override(zones.of(request, player)):
            is_renewed = player and renew(request, player)
            key = request.session.session_key
            response = get_response(request)
            follow_session(key if player else None, request.session.session_key)
        if is_renewed and name in request.COOKIES and name not in response.cookies:
            remember_language(response, get_language_from_request(request))
        return response

    return middleware


def under_sanction(get_response: View) -> View:
    """Marks the browser of someone whose sanction follows them, and tells someone who is suspended why."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not ((player := signed_in(request)) and traces.is_followed(player)):
            response = get_response(request)
            with suppress(DatabaseError):
                traces.unmark_if_over(request, response)
            return response
        reason = why_not(player, Can.SIGN_IN)
        response = _turn_away(request, player, reason, get_response) if reason else get_response(request)
        with suppress(DatabaseError):  # On a full disk, pages can still be read.
            traces.note_visit(request, response, player)
        return response

    return middleware


def _turn_away(request: HttpRequest, player: Player, reason: str, get_response: View) -> HttpResponse:
    """Someone with no password keeps their cookie, since it may be their only way back once this is lifted."""
    if may(player, Can.USE_PASSWORD):
        auth.logout(request)
        messages.error(request, reason)
        return redirect("account_login")
    request.user = AnonymousUser()
    if (match := is_valid_path(request.path_info)) and match.view_name in _OPEN_TO_THE_SUSPENDED:
        return get_response(request)
    return render(request, "players/suspended.html", {"reason": reason, "name": player.name}, status=403)


class ExplainLimits(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, TooMany):
            return render(request, "429.html", {"reason": str(exception)}, status=429)
        if outages.explain(exception):  # Here too, or the log would get a traceback for each page until it is mended.
            outages.log_failure(logger, exception, "A page failed")
            return server_error(request, exception)
        return None


def act_once(get_response: View) -> View:
    """A form that is sent twice acts once, and both requests get the first one's answer.

    Each rendering of a page masks its CSRF token afresh, so two requests with the same body come from the same form.
    This goes outside the session and CSRF middleware, since their cookies are part of the answer.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        if not browser or not _is_rendered_form(request, browser):
            return get_response(request)
        form = _digest(request.get_full_path().encode() + b" " + request.body)
        with _one_at_a_time(form):
            # Only a browser's latest form counts, or block, unblock, Back and block again would not block.
            latest: tuple[str, HttpResponse] | None = caches["forms"].get(_digest(browser))
            if latest and latest[0] == form:
                return latest[1]
            response = get_response(request)
            if isinstance(response, HttpResponseRedirect):  # Anything else was refused, and may be tried again.
                # Signing in changes the cookie, and the second tap may carry either one.
                for cookie in {browser, request.META.get("CSRF_COOKIE", browser)}:
                    caches["forms"].set(_digest(cookie), (form, response), REMEMBER_SECONDS)
            return response

    return middleware


def _is_rendered_form(request: HttpRequest, cookie: str) -> bool:
    """A program that sends the cookie itself as its token means each of its requests."""
    if request.method != "POST" or request.content_type != "application/x-www-form-urlencoded" or not request.body:
        return False
    return request.POST.get("csrfmiddlewaretoken", cookie) != cookie


def _digest(secret: str | bytes) -> str:
    return salted_hmac(__name__, secret, algorithm="sha256").hexdigest()


@contextmanager
def _one_at_a_time(key: str) -> Iterator[None]:
    while not caches["forms"].add(key, 1, _LOCK_SECONDS):
        time.sleep(0.05)
    try:
        yield
    finally:
        caches["forms"].delete(key)
