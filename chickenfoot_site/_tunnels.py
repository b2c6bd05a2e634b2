"""A tunnel outlives the evening that it was opened for, so the site answers only one that it has been told of."""

import ipaddress
import logging
from functools import cache
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from chickenfoot_site._plain_answers import refuse

logger = logging.getLogger(__name__)

_CLOSED = _("This site is open only on its own Wi-Fi. To let other houses in, its host starts it with --public-url.")
_FUNNEL = b"tailscale-funnel-request"
# A tunnel sets these itself, so a visitor cannot leave them out.
_OF_A_PROXY = {_FUNNEL, b"cf-ray", b"cf-connecting-ip", b"forwarded", b"x-forwarded-host", b"x-forwarded-proto"}


def no_forgotten_tunnel(application: Any) -> Any:
    """For pages, files, polls and sockets alike."""

    async def guarded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if not _is_unexpected(scope["headers"]):
            await application(scope, receive, send)
            return
        _tell_the_host()
        if scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await refuse(scope, send, HTTPStatus.FORBIDDEN, _CLOSED, receive)

    return guarded


def _is_unexpected(headers: list[tuple[bytes, bytes]]) -> bool:
    if settings.PUBLIC_URL.startswith("https://"):
        return False
    if settings.PUBLIC_URL:  # It may have a plain proxy. Its name is no guard, since Funnel passes on any Host.
        return any(name == _FUNNEL or (name, value) == (b"x-forwarded-proto", b"https") for name, value in headers)
    return any(name in _OF_A_PROXY or (name == b"x-forwarded-for" and _is_outside(value)) for name, value in headers)


def _is_outside(forwarded_for: bytes) -> bool:
    try:
        return any(ipaddress.ip_address(each.strip()).is_global for each in forwarded_for.decode().split(","))
    except ValueError:
        return True


@cache  # Once is enough, however many knock.
def _tell_the_host() -> None:
    logger.warning(
        "A visitor came through a tunnel or a proxy, and was refused. To let them in, start the site with "
        "--public-url and its https address. Otherwise close the tunnel, as docs/tunnels.md says."
    )
