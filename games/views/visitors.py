"""Who is making a request."""

from django.http import HttpRequest

from games.models import Player


class PlayerRequest(HttpRequest):
    """A request that has passed `login_required`."""

    user: Player


def signed_in(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None
