"""Who a cookie stands for. A sign-in ends a year after its last use, not after its first."""

from contextlib import suppress
from typing import Any

from django.conf import global_settings, settings
from django.contrib import auth
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.backends.db import SessionStore
from django.db import DatabaseError, connection
from django.http import HttpRequest
from django.utils import timezone

from games.live.broadcasts import publish
from games.models import Player
from games.players.permissions import Can, may

_RENEWED = "renewed_on"
LET_IN_BY = "let_in_by"  # In the session: the id of the claim that signed this browser in.
# Plain SQL, since it runs on every move. The player is one column, since SQLite gives up Python's lock at each.
_COLUMNS = ",".join(f"p.{field.column}" for field in Player._meta.fields)
_PLAYER = f"json_array({_COLUMNS})" if connection.vendor == "sqlite" else "CAST(p AS TEXT)"
_STATE = f"""
    SELECT {_PLAYER}, s.session_data,
        (SELECT COUNT(*) FROM games_notification WHERE player_id = p.id AND NOT is_read),
        (SELECT MAX(id) FROM games_notification WHERE player_id = p.id),
        (SELECT SUM(id) FROM games_block WHERE player_id = p.id)
    FROM games_player p, django_session s
    WHERE p.id = %s AND s.session_key = %s AND s.expire_date > %s
"""


def note_sign_in(request: HttpRequest, **kwargs: Any) -> None:
    request.session[_RENEWED] = timezone.now().date().isoformat()


def renew(request: HttpRequest, player: Player) -> bool:
    """Returns whether it did. Once a day, so that reading a page is seldom a write."""
    session, today = request.session, timezone.now().date()
    if session.get(_RENEWED) == today.isoformat():
        return False
    session[_RENEWED] = today.isoformat()
    with suppress(UpdateError, DatabaseError):  # On a full disk, pages can still be read.
        session.save()
        Player.objects.filter(pk=player.pk).update(came_back_on=today)
        return True
    session.modified = False
    return False


def player_group(player_id: int) -> str:
    return f"player.{player_id}"


def login_changed(player_id: int) -> None:
    """Has each of this player's sockets check that it is still signed in, and read their settings again."""
    publish(player_group(player_id), {"type": "login.changed"})


def move_session(key: str, before: Player, after: Player) -> None:
    """Another browser, if it is still signed in as the one, is now signed in as the other."""
    session = SessionStore(key)
    if session.get(auth.HASH_SESSION_KEY) == before.get_session_auth_hash():
        session.update({auth.SESSION_KEY: str(after.pk), auth.HASH_SESSION_KEY: after.get_session_auth_hash()})
        session.save()


def session_key(request: HttpRequest) -> str | None:
    """The second name is where 0.2 kept it, and a page that was open through the upgrade has no other."""
    cookies = request.COOKIES
    return cookies.get(settings.SESSION_COOKIE_NAME, cookies.get(global_settings.SESSION_COOKIE_NAME))


def player_of_session(key: str | None) -> Player | None:
    """Whoever that browser is still signed in as."""
    return _signed_in(SessionStore(key))


def _signed_in(session: SessionStore) -> Player | None:
    request = HttpRequest()
    request.session = session
    user = auth.get_user(request)
    return user if isinstance(user, Player) and may(user, Can.SIGN_IN) else None


class Login:
    def __init__(self, request: HttpRequest) -> None:
        self._key = session_key(request)
        self.let_in_by: int | None = None
        # Set together and last, so that a read which fails half way vouches for nobody.
        self._known: tuple[Player | None, Any] = None, None

    def read(self) -> Player | None:
        session = SessionStore(self._key)
        # The state first: if the player changes between the two reads, the next `confirm` reads again.
        state = login_state(int(session.get(auth.SESSION_KEY, 0)), self._key) if self._key else None
        player = _signed_in(session)
        self.let_in_by = session.get(LET_IN_BY)
        self._known = player, state
        return player

    def confirm(self) -> Player | None:
        """As `read`, for the price of one small query while neither the player nor the session has changed."""
        player, state = self._known
        if player and self._key and state and login_state(player.pk, self._key) == state:
            return player
        return self.read()


def login_state(player_id: int, session_key: str) -> Any:
    """Changes with the player, their session, their notifications or their blocks. None with no session."""
    with connection.cursor() as cursor:
        cursor.execute(_STATE, [player_id, session_key, connection.ops.adapt_datetimefield_value(timezone.now())])
        return cursor.fetchone()
