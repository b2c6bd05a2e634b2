"""Telling a forged form from an honest one, and what the honest one's sender sees if it fails all the same."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CsrfViewMiddleware
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme

from games.common.site import address_used


class Csrf(CsrfViewMiddleware):
    """A proxy or a privacy setting may withhold where a form came from. Its token alone then decides."""

    def process_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        headers = request.META
        request.is_from_our_page = _is_from_our_page(request)  # type: ignore[attr-defined]
        if headers.get("HTTP_ORIGIN", "null") == "null" and not _is_from_elsewhere(request):
            headers["HTTP_ORIGIN"] = address_used(request)
        return super().process_view(request, *args, **kwargs)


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
    can_resend = getattr(request, "is_from_our_page", False) and not request.FILES
    context = {
        "fields": [(name, value) for name, value in typed if name != "csrfmiddlewaretoken"],
        "can_resend": can_resend and not any("password" in name for name, _value in typed),
        "has_cookies": settings.CSRF_COOKIE_NAME in request.COOKIES,
    }
    return render(request, "403_csrf.html", context, status=403)
