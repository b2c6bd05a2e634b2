"""The chat and its watchers, a line at a time."""

from collections.abc import Hashable, Sequence

from django.urls import reverse

from games.models import Message
from games.presenters._markup import render_lines
from games.presenters.lines import Lines
from games.presenters.memo import Memo
from games.presenters.stencils import Stencils
from games.presenters.viewer import Viewer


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
        return self._stencil("messages", {"said": Lines(said), "why_muted": viewer.muted}, is_empty=not said, **facts)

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
    return " ".join(stencil("said", blanks, whose=whose, has_page=bool(page)))


def watcher_lines(stencil: Stencils, watchers: tuple[tuple[int, str], ...], is_host: bool) -> Lines:
    """`stencil` is for the memo, and stands for the active language."""
    return render_lines("table/watchers.html", {"watchers": watchers, "is_host": is_host}) if watchers else Lines()
