"""Who a socket's cookie stands for, at this moment. Everything here runs on the database thread."""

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
        self._request = request
        self._key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        self._state: Any = None
        self.player: Player | None = None

    def read(self) -> Player | None:
        self._request.session = session = SessionStore(self._key)
        # The state first: if the player changes between the two reads, the next `confirm` reads again.
        self._state = login_state(int(session.get(auth.SESSION_KEY, 0)), self._key) if self._key else None
        player = auth.get_user(self._request)
        del self._request.session
        self.player = player if isinstance(player, Player) and not player.restriction(Restriction.SUSPEND) else None
        return self.player

    def confirm(self) -> Player | None:
        """As `read`, for the price of one small query while nothing that bears on permission has changed."""
        if self.player and self._key and self._state and login_state(self.player.pk, self._key) == self._state:
            return self.player
        return self.read()
