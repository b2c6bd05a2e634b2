from collections.abc import Callable, Hashable
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Memo:
    """Lets one version of a table reuse what the one before rendered. Unlike a shared cache, no table crowds it out."""

    def __init__(self, previous: "Memo | None" = None) -> None:
        self._before: dict[Hashable, Any] = (previous._now or previous._before) if previous else {}
        self._now: dict[Hashable, Any] = {}

    def __call__(self, render: Callable[[*Args], T], *args: *Args) -> T:
        """`render` must depend on its arguments alone."""
        key = render, args
        made = self._now.get(key)
        if made is None:
            made = self._now[key] = self._before.get(key) or render(*args)
        return made
