"""A table's chat and its watchers. A new line is read and rendered once, however many are behind it."""

from collections.abc import Hashable, Sequence
from functools import cache
from typing import NamedTuple

from django.urls import reverse
from django.utils import translation
from django.utils.safestring import SafeString

from games.live.lines import Lines, render_lines
from games.live.stencils import Memo, Stencils, stencils
from games.models import Message
from games.tables.chat import audience as table_audience
from games.tables.chat.audience import Audience
from games.tables.chat.messages import Talk, reload_talk
from games.tables.render.viewer import SOMEONE_ELSE, Reader, Viewer
from games.tables.snapshot import Table


def render_chat(
    messages: Sequence[Message], code: str, viewer: Viewer, *, is_closed: bool = False, must_ask: bool = False
) -> SafeString:
    """`is_closed` is for a viewer who may not read it, and `must_ask` says that the host could let them."""
    return ChatLines(stencils(), Memo(), messages, code).shown_to(viewer, is_closed=is_closed, must_ask=must_ask).html


def render_watchers(table: Table, audience: Audience, viewer: Viewer) -> SafeString:
    """Who else can read a private table's chat."""
    watching = audience.watching(table) if audience.admits(table, viewer.player_id, is_guest=viewer.is_guest) else ()
    return watcher_lines(stencils(), watching, viewer.player_id == table.acting_host_id).html


class ChatLines:
    """Some messages in one language. All readers share each line but its author."""

    def __init__(self, stencil: Stencils, memo: Memo, messages: Sequence[Message], code: str) -> None:
        self._stencil, self._memo, self._code = stencil, memo, code
        self._messages = [(message.author_id, message) for message in messages]
        self._shared: dict[bool, list[str]] = {}

    def shown_to(self, viewer: Viewer, *, is_closed: bool, must_ask: bool = False) -> Lines:
        me, blocked = viewer.player_id, viewer.blocked
        is_signed_in = me is not None
        said = [
            self._line(message, "mine") if is_signed_in and author == me else line
            for (author, message), line in zip(self._messages, self._others(is_signed_in), strict=True)
            if not (is_closed or author in blocked)
        ]
        facts = {
            "is_signed_in": is_signed_in,
            "is_closed": is_closed,
            "must_ask": must_ask,
            "is_muted": bool(viewer.muted),
        }
        return self._stencil(
            "tables/chat/messages.html", {"said": Lines(said), "why_muted": viewer.muted}, is_empty=not said, **facts
        )

    def _others(self, can_report: bool) -> list[str]:
        if can_report not in self._shared:
            whose = "reportable" if can_report else "theirs"
            lines = [self._line(message, whose if author else "notice") for author, message in self._messages]
            self._shared[can_report] = lines
        return self._shared[can_report]

    def _line(self, message: Message, whose: str) -> str:
        author = message.author and (message.author.username, message.author.guest_name, message.author.kind)
        return self._memo(_said, self._stencil, self._code, message, author, whose)


def _said(stencil: Stencils, code: str, message: Message, author: Hashable, whose: str) -> str:
    """`author` is for the memo, to which a message is the same after its author has been renamed."""
    page = message.author.get_absolute_url() if message.author and message.author.has_page else ""
    blanks = {
        "id": message.pk,
        "text": str(message),
        "name": str(message.author or ""),
        "profile_url": page,
        "report_url": reverse("report_message", args=[code, message.pk]),
    }
    return " ".join(stencil("tables/chat/said.html", blanks, whose=whose, has_page=bool(page)))


def watcher_lines(stencil: Stencils, watchers: tuple[tuple[int, str], ...], is_host: bool) -> Lines:
    """`stencil` is for the memo, and stands for the active language."""
    return (
        render_lines("tables/chat/watchers.html", {"watchers": watchers, "is_host": is_host}) if watchers else Lines()
    )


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
        unlisted = table_audience.unlisted(table, audience, signed_up)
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
