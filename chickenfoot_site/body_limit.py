"""Django would spool a request body of any size to disk before looking at it."""

from typing import Any

MAX_BODY_BYTES = 64 * 1024


class _TooLarge(Exception):
    pass


def limit_body(application: Any) -> Any:
    async def limited(scope: dict[str, Any], receive: Any, send: Any) -> None:
        size = 0

        async def counting() -> Any:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > MAX_BODY_BYTES:
                raise _TooLarge
            return message

        try:
            await application(scope, counting, send)
        except _TooLarge:
            headers = [(b"content-type", b"text/plain"), (b"connection", b"close")]
            await send({"type": "http.response.start", "status": 413, "headers": headers})
            await send({"type": "http.response.body", "body": b"A request can be at most 64 KiB."})

    return limited
