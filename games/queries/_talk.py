"""A table's chat as of one chat version."""

from typing import NamedTuple

from games.models import Game, Message
from games.queries.chat import SHOWN_MESSAGES, Audience, audience, latest_messages
from games.queries.table import Table


class Talk(NamedTuple):
    version: int
    messages: list[Message]
    audience: Audience


def reload_talk(seen: Talk, table: Table) -> Talk:
    """If nothing has happened since `seen` but that people spoke, only their new lines are read."""
    game, last = table.game, seen.messages[-1].pk if seen.messages else 0
    said = Message.objects.filter(game=game.pk, pk__gt=last, is_hidden=False).select_related("author")
    new = list(said.order_by("pk")[:SHOWN_MESSAGES]) if seen.version else []
    # Each line raises the version by one, and so does every other change.
    version = Game.objects.values_list("chat_version", flat=True).get(pk=game.pk)
    if version != seen.version + len(new):
        # The audience last, so that nobody is shown what was said after they were put out.
        return Talk(version, latest_messages(game.pk), audience(game))
    listed = {*(seat.player_id for seat in table.seats), *(watcher.pk for watcher in seen.audience.watchers)}
    has_newcomer = any(message.author_id not in listed for message in new)
    return Talk(version, [*seen.messages, *new][-SHOWN_MESSAGES:], audience(game) if has_newcomer else seen.audience)
