"""A table's chat and its watchers. A new line is read and rendered once, however many are behind it."""

from collections.abc import Hashable
from functools import cache
from typing import NamedTuple

from django.urls import reverse
from django.utils.html import urlize
from django.utils.safestring import SafeString

from games.live.html import NOTHING, fragment, in_language, joined, on_one_line
from games.models import Message
from games.models.tables import REACTIONS
from games.players.permissions import Can
from games.tables.chat.messages import Audience, Talk, reload_talk, unlisted
from games.tables.render.viewer import SOMEONE_ELSE, Reader, Viewer
from games.tables.snapshot import Table


class ChatPane(NamedTuple):
    messages: SafeString
    watchers: SafeString
    is_unlisted: bool  # If so, the reader must be let in before they are sent it.


class _Access(NamedTuple):
    may_read: bool
    must_ask: bool
    is_host: bool
    call_url: str
    is_unlisted: bool


class _Line:
    def __init__(self, message: Message, table: Table) -> None:
        self.message, self.author_id = message, message.author_id
        self._code, self._is_public = table.game.code, table.game.is_public
        self._is_known = bool((seat := table.seat_of(message.author_id)) and seat.is_known)
        self._rendered: dict[tuple[str, str], SafeString] = {}

    def shown(self, language: str, reader_id: int | None) -> SafeString:
        """`language` must be active."""
        if self.author_id is None:
            whose = "notice"
        else:
            whose = "theirs" if reader_id is None else "mine" if reader_id == self.author_id else "reportable"
        if (language, whose) not in self._rendered:
            self._rendered[language, whose] = on_one_line(self._render(whose))
        return self._rendered[language, whose]

    def _render(self, whose: str) -> SafeString:
        message, author = self.message, self.message.author
        return fragment(
            "tables/chat/said.html",
            whose=whose,
            id=str(message.pk),
            text=str(message),
            linked="" if self._is_public else _with_links(message.text),
            reaction=message.phrase if message.phrase in REACTIONS else "",
            name=author.name if author and self._is_known else str(author or ""),
            profile_url=author.get_absolute_url() if author and author.has_page else "",
            report_url=reverse("report_message", args=[self._code, message.pk]) if whose == "reportable" else "",
        )


def _with_links(text: str) -> SafeString:
    """Each opens beside the table, so that nobody loses their place."""
    linked = urlize(text, autoescape=True)
    return SafeString(linked.replace('<a href="', '<a target="_blank" rel="noopener noreferrer nofollow" href="'))


class LiveChat:
    """For one thread at a time."""

    def __init__(self) -> None:
        self._talk = Talk(-1, [], Audience(is_public=False))
        self._lines: list[_Line] = []

    def render(self, table: Table, chat_version: int, readers: set[Reader]) -> dict[Reader, ChatPane]:
        if chat_version > self._talk.version:
            self._talk = reload_talk(self._talk, table)
            known = {id(line.message): line for line in self._lines}  # One that was read again may have a new name.
            self._lines = [known.get(id(each)) or _Line(each, table) for each in self._talk.messages]
        audience, host_id = self._talk.audience, table.acting_host_id
        authors = frozenset(line.author_id for line in self._lines if line.author_id)
        listeners = {each.viewer.player_id for each in readers if not each.viewer.why_not(Can.LISTEN_IN)}
        unseen = unlisted(table, audience, listeners)

        @cache
        def pane(language: str, viewer: Viewer, access: _Access) -> ChatPane:
            with in_language(language):
                watching = audience.watching(table) if access.may_read else ()
                watchers = fragment("tables/chat/watchers.html", watchers=watching, is_host=access.is_host)
                call = fragment("tables/video_call.html", url=access.call_url)
                messages = self._messages(language, viewer, access)
                return ChatPane(messages, joined([call, watchers if watching else NOTHING]), access.is_unlisted)

        def access_of(viewer: Viewer) -> _Access:
            must_ask = bool(viewer.why_not(Can.LISTEN_IN)) and audience.has_yet_to_admit(table, viewer.player_id)
            may_read = audience.includes(viewer.player_id) and not must_ask
            call_url = viewer.club.call_url if viewer.club else ""
            return _Access(may_read, must_ask, viewer.is_in_charge(host_id), call_url, viewer.player_id in unseen)

        return {
            reader: pane(reader.language, _as_anyone(reader.viewer, authors), access_of(reader.viewer))
            for reader in readers
        }

    def _messages(self, language: str, viewer: Viewer, access: _Access) -> SafeString:
        lines = [line for line in self._lines if line.author_id not in viewer.blocked] if access.may_read else []
        beneath = fragment(
            "tables/chat/messages.html",
            is_empty=not lines,
            is_signed_in=viewer.player_id is not None,
            is_closed=not access.may_read,
            must_ask=access.must_ask,
            why_muted=viewer.why_not(Can.SPEAK),
        )
        return joined([*(line.shown(language, viewer.player_id) for line in lines), beneath])


def _as_anyone(viewer: Viewer, authors: frozenset[int]) -> Viewer:
    """Without whatever makes no difference to these lines."""
    player_id = viewer.player_id if viewer.player_id is None or viewer.player_id in authors else SOMEONE_ELSE
    return Viewer(player_id, "", blocked=viewer.blocked & authors, refusals=viewer.refusals)


def seating(table: Table) -> Hashable:
    """All that the chat takes from a table."""
    return table.acting_host_id, *[seat.player_id for seat in table.seats]
