from collections.abc import Sequence

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.models import Message
from games.presenters.viewer import Viewer


def render_chat(messages: Sequence[Message], code: str, viewer: Viewer) -> SafeString:
    heard = [message for message in messages if message.author_id not in viewer.blocked]
    return render_to_string("table/messages.html", {"heard": heard, "code": code, "viewer": viewer})
