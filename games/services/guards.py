"""Limits that hold across workers, kept in the cache."""

import ipaddress
import time
from contextlib import suppress

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.models import Seat
from games.queries.table import find_game
from games.services.refusals import Refusal

WRONG_CODES_A_MINUTE = 30
GUESTS_AN_HOUR = 30  # From one address, which a whole household or a senior centre shares.
SOCKETS_AN_ACCOUNT = 20
SOCKETS_AN_ADDRESS = 40  # For visitors who are not signed in.
SOCKET_LEASE_SECONDS = 90  # So that the sockets of a worker that died stop counting.


class TooMany(Refusal):
    pass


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
    game_id = find_game(typed)
    if not count_guess(request, is_right=game_id is not None):
        require_own_table(game_id, player_id)
    return game_id


def count_guess(request: HttpRequest, *, is_right: bool) -> bool:
    """Whether this address is still within its limit."""
    key = f"wrong-codes:{_address(request)}:{int(time.time() // 60)}"
    if cache.get(key, 0) >= WRONG_CODES_A_MINUTE:
        return False
    if not is_right:
        _count(key, 120)
    return True


def count_guest(request: HttpRequest) -> None:
    """Raises TooMany."""
    if _count(f"guests:{_address(request)}", 3600) > GUESTS_AN_HOUR:
        reason = _("%(most)d guests have come from this address in an hour, which is the limit. Sign up, or try later.")
        raise TooMany(reason % {"most": GUESTS_AN_HOUR})


def _count(key: str, seconds: int) -> int:
    if not cache.add(key, 1, seconds):
        with suppress(ValueError):  # Redis has just come or gone, and the count with it.
            return cache.incr(key)
    return 1


def require_own_table(game_id: int | None, player_id: int | None) -> None:
    if not (player_id and Seat.objects.filter(game=game_id, player=player_id).exists()):
        raise TooMany(_("Too many wrong table codes. Please wait a minute."))


def take_socket(request: HttpRequest, player_id: int | None) -> str:
    """One of a fixed number of places, to be renewed and then given back. Raises TooMany."""
    who, most = (player_id, SOCKETS_AN_ACCOUNT) if player_id else (_address(request), SOCKETS_AN_ADDRESS)
    for number in range(most):
        if cache.add(place := f"socket:{who}:{number}", 1, SOCKET_LEASE_SECONDS):
            return place
    raise TooMany(_("You have %(most)d pages open, which is the limit. Please close some.") % {"most": most})


def renew_socket(place: str) -> None:
    cache.set(place, 1, SOCKET_LEASE_SECONDS)


def give_back_socket(place: str) -> None:
    cache.delete(place)
