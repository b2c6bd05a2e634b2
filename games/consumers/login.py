"""Who a socket's cookie stands for, at this moment. Everything here runs on a worker thread."""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest

from games.models import Player
from games.models.players import Restriction
from games.queries.logins import login_state


class Login:
    def __init__(self, request: HttpRequest) -> None:
        self._key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        # Set together and last, so that a read which fails half way vouches for nobody.
        self._known: tuple[Player | None, Any] = None, None

    def read(self) -> Player | None:
        request = HttpRequest()
        request.session = session = SessionStore(self._key)
        # The state first: if the player changes between the two reads, the next `confirm` reads again.
        state = login_state(int(session.get(auth.SESSION_KEY, 0)), self._key) if self._key else None
        user = auth.get_user(request)
        player = user if isinstance(user, Player) and not user.restriction(Restriction.SUSPEND) else None
        self._known = player, state
        return player

    def confirm(self) -> Player | None:
        """As `read`, for the price of one small query while neither the player nor the session has changed."""
        player, state = self._known
        if player and self._key and state and login_state(player.pk, self._key) == state:
            return player
        return self.read()
