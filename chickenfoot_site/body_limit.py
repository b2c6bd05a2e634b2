"""Django would spool a request body of any size to disk before looking at it."""

import re
from typing import Any

MAX_BODY_BYTES = 64 * 1024
MAX_IMPORT_BYTES = 5 * 1024 * 1024  # A club's spreadsheet, which comes back from its preview as base64.
_IMPORT = re.compile(r"/clubs/[^/]+/import/")


class _TooLarge(Exception):
    pass


def limit_body(application: Any) -> Any:
    async def limited(scope: dict[str, Any], receive: Any, send: Any) -> None:
        size, most = 0, MAX_IMPORT_BYTES if _IMPORT.fullmatch(scope.get("path", "")) else MAX_BODY_BYTES

        async def counting() -> Any:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > most:
                raise _TooLarge
            return message

        try:
            await application(scope, counting, send)
        except _TooLarge:
            headers = [(b"content-type", b"text/plain"), (b"connection", b"close")]
            await send({"type": "http.response.start", "status": 413, "headers": headers})
            reason = b"A request can be at most 64 KiB." if most == MAX_BODY_BYTES else b"A file can be at most 3 MB."
            await send({"type": "http.response.body", "body": reason})

    return limited
