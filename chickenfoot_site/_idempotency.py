"""A form that is sent twice acts once, and both requests get the first one's answer.

Each rendering of a page masks its CSRF token afresh, so two requests with the same body come from the same form.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac

REMEMBER_SECONDS = 60
_LOCK_SECONDS = 30  # So that a worker which died with the lock holds up nobody for long.

_View = Callable[[HttpRequest], HttpResponse]


def act_once(get_response: _View) -> _View:
    """Goes outside the session and CSRF middleware, since their cookies are part of the answer."""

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
