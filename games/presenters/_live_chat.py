"""A table's chat for everyone who has it open. A new line is read and rendered once, however many are behind it."""

from collections.abc import Hashable
from functools import cache
from typing import NamedTuple

from django.utils import translation

from games.models import Message
from games.presenters._chat_lines import ChatLines, watcher_lines
from games.presenters._live_table import SOMEONE_ELSE, Reader
from games.presenters.lines import Lines
from games.presenters.memo import Memo
from games.presenters.stencils import Stencils
from games.presenters.viewer import Viewer
from games.queries._talk import Talk, reload_talk
from games.queries.chat import Audience
from games.queries.table import Table
from games.services import _watchers


class ChatPane(NamedTuple):
    messages: Lines
    watchers: Lines
    is_unlisted: bool  # If so, the reader must be let in before they are sent it.


class _Access(NamedTuple):
    may_read: bool
    must_ask: bool
    is_host: bool
    is_unlisted: bool


class LiveChat:
    """For one thread at a time."""

    def __init__(self, table: Table, messages: list[Message]) -> None:
        self.talk = Talk(0, messages, Audience(table.game.is_public))
        self._memo = Memo()

    @staticmethod
    def looks_the_same(one: Table, other: Table) -> bool:
        return _seating(one) == _seating(other)

    def render(self, table: Table, chat_version: int, readers: set[Reader]) -> dict[Reader, ChatPane]:
        if chat_version > self.talk.version:
            self.talk = reload_talk(self.talk, table)
        messages, audience = self.talk.messages, self.talk.audience
        authors = frozenset(message.author_id for message in messages if message.author_id)
        signed_up = {reader.viewer.player_id for reader in readers if not reader.viewer.is_guest}
        unlisted = _watchers.unlisted(table, audience, signed_up)
        memo = self._memo = Memo(self._memo)
        languages = {reader.language for reader in readers}
        lines = {language: ChatLines(Stencils(language), memo, messages, table.game.code) for language in languages}

        @cache
        def pane(language: str, viewer: Viewer, access: _Access) -> ChatPane:
            with translation.override(language):
                said = lines[language].shown_to(viewer, is_closed=not access.may_read, must_ask=access.must_ask)
                watching = audience.watching(table) if access.may_read else ()
                watchers = memo(watcher_lines, Stencils(language), watching, access.is_host)
                return ChatPane(said, watchers, access.is_unlisted)

        def access_of(viewer: Viewer) -> _Access:
            must_ask = audience.must_ask(table, viewer.player_id, is_guest=viewer.is_guest)
            may_read = audience.includes(viewer.player_id) and not must_ask
            return _Access(may_read, must_ask, viewer.player_id == host_id, viewer.player_id in unlisted)

        host_id = table.acting_host_id
        return {
            reader: pane(reader.language, _as_anyone(reader.viewer, authors), access_of(reader.viewer))
            for reader in readers
        }


def _as_anyone(viewer: Viewer, authors: frozenset[int]) -> Viewer:
    """Without whatever makes no difference to these lines."""
    player_id = viewer.player_id if viewer.player_id is None or viewer.player_id in authors else SOMEONE_ELSE
    return Viewer(player_id, "", blocked=viewer.blocked & authors, muted=viewer.muted)


def _seating(table: Table) -> Hashable:
    return table.acting_host_id, *[seat.player_id for seat in table.seats]
