"""A table for everyone who has it open. It is rendered once for all those who would see the same."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils import translation

from games.presenters.lines import Lines
from games.presenters.screen import Screen
from games.presenters.viewer import Viewer

SOMEONE_ELSE = -1  # In place of the id of a signed-in viewer whose own makes no difference.
_FEW = 10


class Reader(NamedTuple):
    language: str
    viewer: Viewer


class TablePage(NamedTuple):
    screen: Screen
    parts: list[Lines]
    aside: Lines


class LiveTable:
    """For one thread at a time."""

    def __init__(self) -> None:
        self._last: dict[Reader, TablePage] = {}
        self._readers: set[Reader] = set()

    def is_quick(self, screen: Screen, readers: set[Reader]) -> bool:
        """Whether `render` has only to fill in stencils, for a table's worth of people."""
        last, position = next(iter(self._last.values()), None), screen.table.position
        if not (last and position and last.screen.chapter == screen.chapter and not position.ending):
            return False
        is_few = len(readers) <= _FEW and readers <= self._readers
        return is_few and screen.board.lay_if_easy(position.board, position.rules)

    def render(self, screen: Screen, readers: Iterable[Reader]) -> dict[Reader, TablePage]:
        table = screen.table
        known = {None, *table.barred, *(each.pk for each in table.invited)}
        known.update([seat.player_id for seat in table.seats], [request.player_id for request in table.requests])
        alike = {reader: reader if reader.viewer.player_id in known else _as_anyone(reader) for reader in readers}
        distinct = set(alike.values())
        pages: dict[Reader, TablePage] = {}
        for language in {reader.language for reader in distinct}:
            with translation.override(language):
                pages |= {reader: self._page(screen, reader) for reader in distinct if reader.language == language}
        self._last, self._readers = pages, set(alike)
        return {reader: pages[same] for reader, same in alike.items()}

    def _page(self, screen: Screen, reader: Reader) -> TablePage:
        last = self._last.get(reader)
        aside = last.aside if last and last.screen.chapter == screen.chapter else screen.aside(reader.viewer)
        return TablePage(screen, screen.parts(reader.viewer), aside)


def _as_anyone(reader: Reader) -> Reader:
    return Reader(reader.language, reader.viewer._replace(player_id=SOMEONE_ELSE, blocked=frozenset(), muted=""))
