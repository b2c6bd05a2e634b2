"""How sockets write to the database. What only reads or renders goes to `_workers.background`."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from games.consumers import _workers

P = ParamSpec("P")
T = TypeVar("T")


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """One piece of work at a time, in the order asked for. It must be brief: on SQLite, moves wait behind it."""
    return await _workers.bookkeeping.run(work, *args, **kwargs)


async def beside_other_games(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """As `in_database`, for work that its caller keeps in order. On PostgreSQL it waits for no other game's work."""
    return await _workers.games.run(work, *args, **kwargs)
