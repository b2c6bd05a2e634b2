"""Refusing a request on the event loop, before Django or any thread has been spent on it."""

import io
from http import HTTPStatus
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.utils import translation
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

BUSY = _("The site is very busy. Please try again in a moment.")
_MOST_DISCARDED_BYTES = 32 * 1024 * 1024


async def refuse(scope: dict[str, Any], send: Any, status: HTTPStatus, reason: Promise, unread: Any = None) -> None:
    """`unread` is the request's `receive`, if some of its body is still to come."""
    with translation.override(translation.get_language_from_request(ASGIRequest(scope, io.BytesIO()))):
        text = str(reason).encode()
    headers = [
        (b"content-type", b"text/plain; charset=utf-8"),
        (b"content-length", b"%d" % len(text)),
        (b"cache-control", b"no-store"),
        (b"connection", b"close"),
    ]
    if status == HTTPStatus.SERVICE_UNAVAILABLE:
        headers.append((b"retry-after", b"10"))
    await send({"type": "http.response.start", "status": status.value, "headers": headers})
    await send({"type": "http.response.body", "body": text, "more_body": True})
    if unread:
        await _discard(unread)
    await send({"type": "http.response.body"})


async def _discard(receive: Any) -> None:
    """A browser that is cut off while it sends shows its own error, and not our answer."""
    size, has_more = 0, True
    while has_more and size < _MOST_DISCARDED_BYTES:
        message = await receive()
        size, has_more = size + len(message.get("body", b"")), message.get("more_body", False)
