"""Plain HTTP in place of a WebSocket, for a network that blocks them. The consumers cannot tell the difference.

A browser posts again and again, and each answer has the messages that it has not yet read. docs/architecture.md has
the format. A request may reach any worker, so each worker that it reaches keeps a link of its own for it.
"""

import asyncio
import json
import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from django.conf import settings

from games.live import tasks
from games.live.consumers import TOO_MANY, TRY_AGAIN, is_same_origin, request_of

logger = logging.getLogger(__name__)

PREFIX = "/poll/"
LINGER_SECONDS = 20.0  # From the start of one request to that of the next.
_LONGEST_WAIT_SECONDS = 8.0  # The heartbeat ends most waits sooner.
_MOST_UNREAD, _MOST_UNHEARD = 200, 40
_GONE, _REFUSED = 1001, 1008


class _Poll(NamedTuple):
    token: str
    read: dict[str, int]  # How many messages the browser has had from each link.
    send: str | None = None
    close: bool = False

    @classmethod
    def parse(cls, body: bytes) -> "_Poll | None":
        with suppress(ValueError, TypeError, RecursionError):
            match poll := cls(**json.loads(body)):
                case _Poll(str(token), dict(read), str() | None, bool()) if 16 <= len(token) <= 64:
                    return poll if all(type(count) is int for count in read.values()) else None
        return None


_Key = tuple[str, str, str | None]
_links: dict[_Key, "_Link"] = {}


class _Link:
    """Stands where a WebSocket would, between one consumer and one browser's requests."""

    def __init__(self, key: _Key, sockets: Any, scope: dict[str, Any]) -> None:
        self._key, self._id = key, secrets.token_hex(4)
        self._inbox: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self._inbox.put_nowait({"type": "websocket.connect"})
        self._given, self._handled = 1, -1
        self._unread: list[str] = []
        self._read = 0
        self._close_code: int | None = None
        self._news = asyncio.Event()
        self._expiry = asyncio.get_running_loop().call_later(LINGER_SECONDS, self.drop)
        self.consumer = tasks.spawn(self._run(sockets, scope))

    async def answer(self, poll: _Poll) -> dict[str, Any]:
        self._expiry.cancel()
        self._expiry = asyncio.get_running_loop().call_later(LINGER_SECONDS, self.drop)
        had = min(max(poll.read.get(self._id, 0) - self._read, 0), len(self._unread))
        self._unread, self._read = self._unread[had:], self._read + had
        if poll.send is None:
            await self._until(lambda: bool(self._unread))
        elif self._inbox.qsize() >= _MOST_UNHEARD:
            self._close(TOO_MANY)
        else:
            self._inbox.put_nowait({"type": "websocket.receive", "text": poll.send})
            self._given = mine = self._given + 1
            await self._until(lambda: self._handled >= mine)  # Its reply must go now: the next poll may go elsewhere.
        if self._close_code:
            self.drop()
        return {"link": self._id, "first": self._read, "messages": self._unread, "close": self._close_code}

    def drop(self) -> None:
        self._expiry.cancel()
        self._close(_GONE)
        if _links.get(self._key) is self:
            del _links[self._key]

    async def _until(self, is_ready: Callable[[], bool]) -> None:
        # A server that is stopping cancels the wait, and what there is can still be sent.
        with suppress(TimeoutError, asyncio.CancelledError):
            async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
                while not (is_ready() or self._close_code):
                    self._news.clear()
                    await self._news.wait()

    def _close(self, code: int) -> None:
        if not self._close_code:
            self._close_code = code
            self._inbox.put_nowait({"type": "websocket.disconnect", "code": code})
            self._news.set()

    async def _run(self, sockets: Any, scope: dict[str, Any]) -> None:
        _consumers.add(self.consumer)
        try:
            await sockets(scope, self._receive, self._send)
        except Exception:
            logger.exception("A polled page could not be updated")
        finally:
            _consumers.discard(self.consumer)
            self._close(TRY_AGAIN)

    async def _receive(self) -> dict[str, Any]:
        self._handled += 1  # A consumer asks for a message when it has done with the last.
        self._news.set()
        return await self._inbox.get()

    async def _send(self, message: dict[str, Any]) -> None:
        if message["type"] == "websocket.close":
            self._close(message.get("code") or _REFUSED)
        elif len(self._unread) >= _MOST_UNREAD:
            self._close(TRY_AGAIN)
        elif message["type"] == "websocket.send":
            self._unread.append(message["text"])
            self._news.set()


_consumers: set[asyncio.Task[None]] = set()  # A task that nothing points at may be collected before it ends.


async def close_all() -> None:
    for link in list(_links.values()):
        link.drop()
    await asyncio.gather(*_consumers)


def polled(sockets: Any) -> Any:
    """Serves `/poll/PATH` with whatever `sockets` has at `/ws/PATH`."""

    async def answer(scope: dict[str, Any], body: bytes) -> tuple[int, dict[str, Any]]:
        request = request_of(scope)
        if scope["method"] != "POST":
            return 405, {"error": "A poll must be a POST."}
        if not is_same_origin(request):
            return 403, {"error": "A poll's Origin must match its Host."}
        if (poll := _Poll.parse(body)) is None:
            return 400, {"error": 'A poll must be a JSON object with a "token" of 16 to 64 characters, and "read".'}
        key = scope["path"], poll.token, request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        if poll.close:
            if key in _links:
                _links[key].drop()
            return 200, {}
        if key not in _links:
            path = "/ws/" + scope["path"].removeprefix(PREFIX)
            _links[key] = _Link(key, sockets, {**scope, "type": "websocket", "path": path})
        return 200, await _links[key].answer(poll)

    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        status, content = await answer(scope, (await receive())["body"])
        headers = [(b"content-type", b"application/json"), (b"cache-control", b"no-store")]
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": json.dumps(content).encode()})

    return application
