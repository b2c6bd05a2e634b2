"""What a request passes through before Django. Each part refuses on the event loop, with no thread spent on it."""

import asyncio
import io
import ipaddress
import logging
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, asynccontextmanager, nullcontext
from functools import cache, lru_cache
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.db import DatabaseError
from django.urls import Resolver404, resolve
from django.utils import translation
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

BUSY = _("The site is very busy. Please try again in a moment.")
_MOST_DISCARDED_BYTES = 32 * 1024 * 1024
logger = logging.getLogger(__name__)
_CLOSED = _("This site is open only on its own Wi-Fi. To let other houses in, its host starts it with --public-url.")
_FUNNEL = b"tailscale-funnel-request"
# A tunnel sets these itself, so a visitor cannot leave them out.
_OF_A_PROXY = {_FUNNEL, b"cf-ray", b"cf-connecting-ip", b"forwarded", b"x-forwarded-host", b"x-forwarded-proto"}
MAX_BODY_BYTES = 64 * 1024
LARGE_AT_ONCE = 8
LARGE_A_PERSON = 2  # A second tap comes while the first is still being answered.
_TOO_LARGE = _("A request can be at most 64 KiB.")
_FILE_TOO_LARGE = _("A file can be at most 3 MB. Go back, and import it in parts.")
_NO_KEEPER = _("Only an organiser of the club can import score sheets. If you are one, sign in and try again.")
_OTHERS_IMPORTING = _("Other score sheets are being read just now. Wait a moment, then reload this page.")
Importer = Callable[[dict[str, Any], str], Awaitable[int | None]]
MOST_UNANSWERED = 500  # Of each kind.
# How many are served at once. Each kind has its own queue, so that a crowd signing in holds up no page.
_AT_ONCE = {"static": 8, "health": 2, "password": 4, "import": 1, "page": 4}
_HEAD_START_SECONDS = 0.1  # Longer than nearly any page takes.
_TAKE_PASSWORDS = ("/accounts/", "/admin/login/", "/admin/password_change/", "/admin/host/", "/host/")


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


def no_forgotten_tunnel(application: Any) -> Any:
    """For pages, files, polls and sockets alike."""

    async def guarded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if not _is_unexpected(scope["headers"]):
            await application(scope, receive, send)
            return
        _warn_once()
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
def _warn_once() -> None:
    logger.warning(
        "A visitor came through a tunnel or a proxy, and was refused. To let them in, start the site with "
        "--public-url and its https address. Otherwise close the tunnel, as docs/tunnels.md says."
    )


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


def in_turn(application: Any) -> Any:
    """The answer is sent after the turn has ended, so that a slow reader holds up nobody."""
    unanswered: Counter[str] = Counter()

    async def queued(scope: dict[str, Any], receive: Any, send: Any) -> None:
        kind = _kind(scope)
        if unanswered[kind] >= MOST_UNANSWERED:
            await refuse(scope, send, HTTPStatus.SERVICE_UNAVAILABLE, BUSY)
            return
        answer: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        unanswered[kind] += 1
        try:
            async with _turns(asyncio.get_running_loop())[kind], _head_start() if kind == "page" else nullcontext():
                await application(scope, receive, answer.put)
        finally:
            unanswered[kind] -= 1
        while not answer.empty():
            await send(answer.get_nowait())

    return queued


@lru_cache(maxsize=1)
def _turns(loop: asyncio.AbstractEventLoop) -> dict[str, asyncio.Semaphore]:
    return {kind: asyncio.Semaphore(at_once) for kind, at_once in _AT_ONCE.items()}


@asynccontextmanager
async def _head_start() -> AsyncIterator[None]:
    """The next page waits for this one, unless it is slow.

    Pages that run side by side finish no sooner, and a move waits for Python's lock behind each of them at every step.
    """
    loop = asyncio.get_running_loop()
    gate = _gate(loop)
    await gate.acquire()
    with ExitStack() as held:
        held.callback(gate.release)
        held.callback(loop.call_later(_HEAD_START_SECONDS, held.close).cancel)
        yield


@lru_cache(maxsize=1)
def _gate(loop: asyncio.AbstractEventLoop) -> asyncio.Lock:
    return asyncio.Lock()


def _kind(scope: dict[str, Any]) -> str:
    path = scope["path"]
    if scope["method"] == "POST" and path.startswith(_TAKE_PASSWORDS):
        return "password"
    if "/import/" in path and (scope["method"] == "POST" or not path.endswith("/import/")):  # Each reads a file.
        return "import"
    return "static" if path.startswith("/static/") else "health" if path == "/healthz" else "page"
