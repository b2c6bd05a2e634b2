"""The address at which other people can reach this site."""

import ipaddress
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def is_this_machine_only(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def http_url(host: str, port: int | str) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def for_invites(request: HttpRequest) -> str:
    """The address in the inviter's own browser, unless that would work only on their machine."""
    used = f"{request.scheme}://{request.get_host()}"
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    if is_this_machine_only(used) and settings.LISTENING_URL and not is_this_machine_only(settings.LISTENING_URL):
        return settings.LISTENING_URL
    return used


def for_mail(request: HttpRequest) -> str:
    """Never from the Host header, or a stranger could have a reset link point at their own site."""
    return (
        settings.PUBLIC_URL
        or settings.LISTENING_URL
        or http_url(request.META["SERVER_NAME"], request.META["SERVER_PORT"])
    )
