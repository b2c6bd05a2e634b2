"""Who is making a request, and telling them when it is refused."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

from games.models import Player
from games.services.refusals import Refusal


class PlayerRequest(HttpRequest):
    """A request that has passed `login_required`."""

    user: Player


def signed_in(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        messages.error(request, str(refusal))
