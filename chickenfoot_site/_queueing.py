"""Django gives each request a thread of its own, without limit. Here they take turns, so that tables keep moving."""

import asyncio
from collections import Counter
from functools import lru_cache
from http import HTTPStatus
from typing import Any

from chickenfoot_site._plain_answers import BUSY, refuse

MOST_UNANSWERED = 500  # Of each kind.
# How many are served at once. Each kind has its own queue, so that a crowd signing in holds up no page.
_AT_ONCE = {"static": 8, "health": 2, "password": 4, "import": 1, "page": 4}
_TAKE_PASSWORDS = ("/accounts/", "/admin/login/", "/admin/password_change/", "/admin/host/", "/host/")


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


def _kind(scope: dict[str, Any]) -> str:
    path = scope["path"]
    if scope["method"] == "POST" and path.startswith(_TAKE_PASSWORDS):
        return "password"
    if scope["method"] == "POST" and path.endswith("/import/"):
        return "import"
    return "static" if path.startswith("/static/") else "health" if path == "/healthz" else "page"
