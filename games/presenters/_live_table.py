"""A table for everyone who has it open. It is rendered once for all those who would see the same."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils import translation

from games.presenters.lines import Lines
from games.presenters.screen import Screen
from games.presenters.viewer import Viewer

SOMEONE_ELSE = -1  # In place of the id of a signed-in viewer whose own makes no difference.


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

    def render(self, screen: Screen, readers: Iterable[Reader]) -> dict[Reader, TablePage]:
        table = screen.table
        known = {None, *table.barred, *(seat.player_id for seat in table.seats), *(each.pk for each in table.invited)}
        alike = {reader: reader if reader.viewer.player_id in known else _as_anyone(reader) for reader in readers}
        distinct = set(alike.values())
        pages: dict[Reader, TablePage] = {}
        for language in {reader.language for reader in distinct}:
            with translation.override(language):
                pages |= {reader: self._page(screen, reader) for reader in distinct if reader.language == language}
        self._last = pages
        return {reader: pages[same] for reader, same in alike.items()}

    def _page(self, screen: Screen, reader: Reader) -> TablePage:
        last = self._last.get(reader)
        aside = last.aside if last and last.screen.chapter == screen.chapter else screen.aside(reader.viewer)
        return TablePage(screen, screen.parts(reader.viewer), aside)


def _as_anyone(reader: Reader) -> Reader:
    return Reader(reader.language, reader.viewer._replace(player_id=SOMEONE_ELSE, blocked=frozenset(), muted=""))
