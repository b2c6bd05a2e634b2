"""Django gives each request a thread of its own, without limit. Here they take turns, so that tables keep moving."""

import asyncio
import io
from collections import Counter
from functools import lru_cache
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.utils import translation
from django.utils.translation import gettext as _

MOST_UNANSWERED = 500  # Of each kind.
# How many are served at once. Each kind has its own queue, so that a crowd signing in holds up no page.
_AT_ONCE = {"static": 8, "health": 2, "password": 4, "page": 4}
_TAKE_PASSWORDS = ("/accounts/", "/admin/login/", "/admin/password_change/", "/admin/host/", "/host/")


def whole_requests(application: Any) -> Any:
    """Passes a request on once all of it has come, and never says that its browser has gone.

    A second tap drops the first one's connection, and Django would abandon its answer with the work already done.
    """

    async def whole(scope: dict[str, Any], receive: Any, send: Any) -> None:
        body, has_more = b"", True
        while has_more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body, has_more = body + message.get("body", b""), message.get("more_body", False)
        inbox: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        inbox.put_nowait({"type": "http.request", "body": body})
        await application(scope, inbox.get, send)

    return whole


def in_turn(application: Any) -> Any:
    """The answer is sent after the turn has ended, so that a slow reader holds up nobody."""
    unanswered: Counter[str] = Counter()

    async def queued(scope: dict[str, Any], receive: Any, send: Any) -> None:
        kind = _kind(scope)
        if unanswered[kind] >= MOST_UNANSWERED:
            await _say_busy(scope, send)
            return
        answer: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        unanswered[kind] += 1
        try:
            async with _turns(asyncio.get_running_loop())[kind]:
                await application(scope, receive, answer.put)
        finally:
            unanswered[kind] -= 1
        while not answer.empty():
            await send(answer.get_nowait())

    return queued


@lru_cache(maxsize=1)
def _turns(loop: asyncio.AbstractEventLoop) -> dict[str, asyncio.Semaphore]:
    return {kind: asyncio.Semaphore(at_once) for kind, at_once in _AT_ONCE.items()}


async def _say_busy(scope: dict[str, Any], send: Any) -> None:
    with translation.override(translation.get_language_from_request(ASGIRequest(scope, io.BytesIO()))):
        reason = _("The site is very busy. Please try again in a moment.")
    headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"retry-after", b"10")]
    await send({"type": "http.response.start", "status": 503, "headers": headers})
    await send({"type": "http.response.body", "body": reason.encode()})


def _kind(scope: dict[str, Any]) -> str:
    path = scope["path"]
    if scope["method"] == "POST" and path.startswith(_TAKE_PASSWORDS):
        return "password"
    return "static" if path.startswith("/static/") else "health" if path == "/healthz" else "page"
