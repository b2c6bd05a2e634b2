"""Telling a forged form from an honest one, and what the honest one's sender sees if it fails all the same."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme

from games.common.http import View
from games.common.site import address_used

_OURS = "IS_FROM_OUR_PAGE"


def without_a_referrer(get_response: View) -> View:
    """A proxy or a privacy setting may withhold where a form came from. Its token alone then decides."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method == "POST":
            request.META[_OURS] = _is_from_our_page(request)
            if request.META.get("HTTP_ORIGIN", "null") == "null" and not _is_from_elsewhere(request):
                request.META["HTTP_ORIGIN"] = address_used(request)
        return get_response(request)

    return middleware


def _is_from_our_page(request: HttpRequest) -> bool:
    """By headers that no page can forge."""
    headers = request.META
    return headers.get("HTTP_SEC_FETCH_SITE") == "same-origin" or headers.get("HTTP_ORIGIN") == address_used(request)


def _is_from_elsewhere(request: HttpRequest) -> bool:
    referrer = request.META.get("HTTP_REFERER")
    if referrer and not url_has_allowed_host_and_scheme(referrer, request.get_host(), request.is_secure()):
        return True
    return request.META.get("HTTP_SEC_FETCH_SITE") in ("cross-site", "same-site")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in from another tab outdates a page's token. What was typed on a page of ours can be sent again."""
    typed = [(name, value) for name, values in request.POST.lists() for value in values]
    can_resend = request.META.get(_OURS) and not request.FILES
    context = {
        "fields": [(name, value) for name, value in typed if name != "csrfmiddlewaretoken"],
        "can_resend": can_resend and not any("password" in name for name, _value in typed),
        "has_cookies": settings.CSRF_COOKIE_NAME in request.COOKIES,
    }
    return render(request, "403_csrf.html", context, status=403)
