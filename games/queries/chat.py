from games.models import Message

SHOWN_MESSAGES = 100


def latest_messages(game_id: int, *, with_hidden: bool = False) -> list[Message]:
    """Oldest first."""
    said = Message.objects.filter(game=game_id).select_related("author").order_by("-pk")
    return list((said if with_hidden else said.filter(is_hidden=False))[:SHOWN_MESSAGES])[::-1]
