from collections.abc import Sequence

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.models import Message
from games.presenters.viewer import Viewer
from games.queries.chat import Audience
from games.queries.table import Table


def render_chat(messages: Sequence[Message], code: str, viewer: Viewer, *, is_closed: bool = False) -> SafeString:
    """`is_closed` is for a viewer who may not read it."""
    heard = [] if is_closed else [message for message in messages if message.author_id not in viewer.blocked]
    context = {"heard": heard, "code": code, "viewer": viewer, "is_closed": is_closed}
    return render_to_string("table/messages.html", context)


def render_watchers(table: Table, audience: Audience, viewer: Viewer) -> SafeString:
    """Who else can read a private table's chat."""
    listed = [watcher for watcher in audience.watchers if table.seat_of(watcher.pk) is None]
    if not listed or not audience.includes(viewer.player_id):
        return SafeString()
    context = {"watchers": listed, "is_host": viewer.player_id == table.acting_host_id}
    return render_to_string("table/watchers.html", context)
