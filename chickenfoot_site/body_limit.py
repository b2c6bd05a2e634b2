"""Reading a request's body. Django would take one of any size, from anyone, before looking at it."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.db import DatabaseError
from django.urls import Resolver404, resolve
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from chickenfoot_site._plain_answers import BUSY, refuse

MAX_BODY_BYTES = 64 * 1024
LARGE_AT_ONCE = 8
LARGE_A_PERSON = 2  # A second tap comes while the first is still being answered.

_TOO_LARGE = _("A request can be at most 64 KiB.")
_FILE_TOO_LARGE = _("A file can be at most 3 MB. Go back, and import it in parts.")
_NO_KEEPER = _("Only a keeper of the club can import score sheets. If you are one, sign in and try again.")
_OTHERS_IMPORTING = _("Other score sheets are being read just now. Wait a moment, then reload this page.")

Importer = Callable[[dict[str, Any], str], Awaitable[int | None]]


class _Gone(Exception):
    pass


class _Refused(Exception):
    def __init__(self, status: HTTPStatus, reason: Promise) -> None:
        self.status, self.reason = status, reason


class _Body:
    def __init__(self, scope: dict[str, Any], receive: Any) -> None:
        self.declared = int(dict(scope["headers"]).get(b"content-length", 0))  # A chunked one declares nothing.
        self.has_more = True
        self._receive, self._content = receive, bytearray()

    async def fits(self, most: int) -> bool:
        """Reads no more than it takes to tell."""
        while max(self.declared, len(self._content)) <= most:
            if not self.has_more:
                return True
            message = await self._receive()
            if message["type"] == "http.disconnect":
                raise _Gone
            self._content += message.get("body", b"")
            self.has_more = message.get("more_body", False)
        return False

    def hand_over(self) -> Any:
        """A `receive` that gives all of it at once, and never says that its browser has gone.

        A second tap drops the first one's connection, and Django would abandon its answer with the work already done.
        """
        inbox: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        inbox.put_nowait({"type": "http.request", "body": bytes(self._content)})
        self.forget()
        return inbox.get

    def forget(self) -> None:
        self._content.clear()


def limit_body(application: Any, importer: Importer) -> Any:
    """Passes a request on once all of it has come. `importer` gives the id of its sender, if they keep this club."""
    senders: list[int] = []  # Of the large bodies that are being read or worked on.

    async def take_large(scope: dict[str, Any], body: _Body, send: Any) -> None:
        sender = await _allowed_sender(scope, importer)
        if body.declared > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            raise _Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, _FILE_TOO_LARGE)
        if len(senders) >= LARGE_AT_ONCE or senders.count(sender) >= LARGE_A_PERSON:
            raise _Refused(HTTPStatus.SERVICE_UNAVAILABLE, _OTHERS_IMPORTING)
        answer: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        senders.append(sender)
        try:
            # `serve` hangs up on a sender who takes too long.
            if not await body.fits(settings.DATA_UPLOAD_MAX_MEMORY_SIZE):
                raise _Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, _FILE_TOO_LARGE)
            await application(scope, body.hand_over(), answer.put)
        finally:
            senders.remove(sender)
        while not answer.empty():  # Only now, so that a slow reader holds no place.
            await send(answer.get_nowait())

    async def limited(scope: dict[str, Any], receive: Any, send: Any) -> None:
        body = _Body(scope, receive)
        try:
            if await body.fits(MAX_BODY_BYTES):
                await application(scope, body.hand_over(), send)
            else:
                await take_large(scope, body, send)
        except _Refused as refusal:
            body.forget()
            await refuse(scope, send, refusal.status, refusal.reason, receive if body.has_more else None)
        except _Gone:
            return

    return limited


def _importing_club(scope: dict[str, Any]) -> str | None:
    """The code in its address, if this is a form from a club's import pages."""
    # Theirs are multipart. Decoding as much of the other kind can take hundreds of megabytes.
    is_multipart = ASGIRequest(scope, io.BytesIO()).content_type == "multipart/form-data"
    try:
        route = resolve(scope["path"]) if scope["method"] == "POST" and is_multipart else None
    except Resolver404:
        return None
    return route.kwargs["club"] if route and route.url_name == "club_import" else None


async def _allowed_sender(scope: dict[str, Any], importer: Importer) -> int:
    if (club := _importing_club(scope)) is None:
        raise _Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, _TOO_LARGE)
    try:
        sender = await importer(scope, club)
    except DatabaseError:
        raise _Refused(HTTPStatus.SERVICE_UNAVAILABLE, BUSY) from None
    if sender is None:  # The same words whether or not there is such a club.
        raise _Refused(HTTPStatus.FORBIDDEN, _NO_KEEPER)
    return sender
