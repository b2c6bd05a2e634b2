"""Limits that hold across workers, kept in the cache. If the cache is down they let people in, and play goes on."""

import ipaddress
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _
from redis import RedisError

from games.models import Seat
from games.queries.table import find_game
from games.services.refusals import Refusal

logger = logging.getLogger(__name__)

WRONG_CODES_A_MINUTE = 30
SOCKETS_AN_ACCOUNT = 20
SOCKETS_AN_ADDRESS = 40  # For visitors who are not signed in.
SOCKET_LEASE_SECONDS = 90  # So that the sockets of a worker that died stop counting.


class TooMany(Refusal):
    pass


@contextmanager
def _forgiving() -> Iterator[None]:
    try:
        yield
    except RedisError as error:
        logger.warning("A limit went unchecked, because Redis did not answer: %r", error)


def _address(request: HttpRequest) -> str:
    address = request.META.get("REMOTE_ADDR", "")
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return str(address)
    # One home has a whole /64 to choose from.
    return str(parsed.ipv4_mapped or ipaddress.ip_network((parsed, 64), strict=False))


def look_up_code(request: HttpRequest, typed: str, player_id: int | None) -> int | None:
    """The game with this code. Past the limit even a right guess is refused, except to those who sit there."""
    key, game_id = f"wrong-codes:{_address(request)}:{int(time.time() // 60)}", find_game(typed)
    with _forgiving():
        if cache.get(key, 0) >= WRONG_CODES_A_MINUTE:
            if not (player_id and Seat.objects.filter(game=game_id, player=player_id).exists()):
                raise TooMany(_("Too many wrong table codes. Please wait a minute."))
        elif game_id is None and not cache.add(key, 1, 120):
            cache.incr(key)
    return game_id


def take_socket(request: HttpRequest, player_id: int | None) -> str:
    """One of a fixed number of places, to be renewed and then given back. Raises TooMany."""
    who, most = (player_id, SOCKETS_AN_ACCOUNT) if player_id else (_address(request), SOCKETS_AN_ADDRESS)
    with _forgiving():
        for number in range(most):
            if cache.add(place := f"socket:{who}:{number}", 1, SOCKET_LEASE_SECONDS):
                return place
        raise TooMany(_("You have %(most)d pages open, which is the limit. Please close some.") % {"most": most})
    return ""


def renew_socket(place: str) -> None:
    with _forgiving():
        cache.set(place, 1, SOCKET_LEASE_SECONDS)


def give_back_socket(place: str) -> None:
    with _forgiving():
        cache.delete(place)
