from collections.abc import Sequence

from django.utils.safestring import SafeString

from games.models import Message
from games.presenters._chat_lines import ChatLines, watcher_lines
from games.presenters.memo import Memo
from games.presenters.stencils import stencils
from games.presenters.viewer import Viewer
from games.queries.chat import Audience
from games.queries.table import Table


def render_chat(
    messages: Sequence[Message], code: str, viewer: Viewer, *, is_closed: bool = False, must_ask: bool = False
) -> SafeString:
    """`is_closed` is for a viewer who may not read it, and `must_ask` says that the host could let them."""
    return ChatLines(stencils(), Memo(), messages, code).shown_to(viewer, is_closed=is_closed, must_ask=must_ask).html


def render_watchers(table: Table, audience: Audience, viewer: Viewer) -> SafeString:
    """Who else can read a private table's chat."""
    watching = audience.watching(table) if audience.admits(table, viewer.player_id, is_guest=viewer.is_guest) else ()
    return watcher_lines(stencils(), watching, viewer.player_id == table.acting_host_id).html
