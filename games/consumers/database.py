"""The hop from the event loop to the one thread on which sockets use the database."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from asgiref.sync import sync_to_async
from django.db import connection

P = ParamSpec("P")
T = TypeVar("T")


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def hop() -> T:
        try:
            return work(*args, **kwargs)
        finally:
            # Reopening SQLite would cost more than the move. PostgreSQL's pool checks what it is handed back.
            if connection.vendor != "sqlite":
                connection.close()

    return await sync_to_async(hop)()
