"""The site's own row, and the address at which other people can reach it."""

import ipaddress
from functools import lru_cache
from typing import cast
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from games.models import Site

_KEY = "site"
_SECONDS = 60  # How far a worker can lag while Redis is down.


def cached_site() -> Site:
    return cast(Site, cache.get_or_set(_KEY, Site.current, _SECONDS))


def forget_site() -> None:
    cache.delete(_KEY)


def is_this_machine_only(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def http_url(host: str, port: int | str) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def address_used(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def is_former_address(request: HttpRequest) -> bool:
    """Whether it came by a name that the site no longer answers to."""
    try:
        request.get_host()
    except DisallowedHost:
        return bool(settings.PUBLIC_URL)
    return False


def address_for_invites(request: HttpRequest) -> str:
    """The address in the inviter's own browser, unless that would work only on their machine."""
    used = address_used(request)
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    if is_this_machine_only(used) and settings.LISTENING_URL and not is_this_machine_only(settings.LISTENING_URL):
        return settings.LISTENING_URL
    return used


def address_for_mail(request: HttpRequest) -> str:
    """Never from the Host header, or a stranger could have a reset link point at their own site."""
    return (
        settings.PUBLIC_URL
        or settings.LISTENING_URL
        or http_url(request.META["SERVER_NAME"], request.META["SERVER_PORT"])
    )


@lru_cache(maxsize=256)
def qr_code(url: str) -> SafeString:
    """Black on white in either theme, since some cameras read nothing else."""
    return mark_safe(segno.make(url, micro=False).svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr"))
