from games.models import Message

SHOWN_MESSAGES = 100


def latest_messages(game_id: int) -> list[Message]:
    """Oldest first."""
    return list(Message.objects.filter(game=game_id).select_related("author").order_by("-pk")[:SHOWN_MESSAGES])[::-1]
