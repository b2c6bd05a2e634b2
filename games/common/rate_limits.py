"""Limits on how often, and how many at once. Those in the cache hold across workers."""

import hashlib
import ipaddress
import time
from contextlib import suppress

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.common.refusals import TooMany

WRONG_CODES_A_MINUTE = 30
GUESTS_AN_HOUR = 30  # From one address, which a whole household or a senior centre shares.
CLAIMS_AN_HOUR = 20
MAILS_AN_HOUR = 3  # That ask for an address to be confirmed.
SOCKETS_AN_ACCOUNT = 20
SOCKETS_AN_ADDRESS = 40  # For visitors who are not signed in.
SOCKET_LEASE_SECONDS = 90  # So that the sockets of a worker that died stop counting.
MESSAGES_AT_ONCE, MESSAGES_A_SECOND = 40, 5


def network_of(request: HttpRequest) -> str:
    address = request.META.get("REMOTE_ADDR", "")
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return str(address)
    # One home has a whole /64 to choose from.
    return str(parsed.ipv4_mapped or ipaddress.ip_network((parsed, 64), strict=False))


def count_guess(request: HttpRequest, *, is_right: bool) -> bool:
    """Whether this address is still within its limit."""
    key = f"wrong-codes:{network_of(request)}:{int(time.time() // 60)}"
    if cache.get(key, 0) >= WRONG_CODES_A_MINUTE:
        return False
    if not is_right:
        _count(key, 120)
    return True


def count_guest(request: HttpRequest) -> None:
    """Raises TooMany."""
    if _count(f"guests:{network_of(request)}", 3600) > GUESTS_AN_HOUR:
        reason = _("%(most)d guests have come from this address in an hour, which is the limit. Sign up, or try later.")
        raise TooMany(reason, most=GUESTS_AN_HOUR)


def require_guess(request: HttpRequest, *, is_right: bool) -> None:
    if not count_guess(request, is_right=is_right):
        raise TooMany(_("Too many wrong codes. Please wait a minute."))


def count_claim(request: HttpRequest) -> None:
    """Raises TooMany."""
    if _count(f"claims:{network_of(request)}", 3600) > CLAIMS_AN_HOUR:
        raise TooMany(_("You can ask %(most)d times an hour. Please try again later."), most=CLAIMS_AN_HOUR)


def count_mail(player_id: int, address: str) -> None:
    """Raises TooMany. Several people may share an address, so it can be sent more than one of them can send."""
    inbox = hashlib.sha256(address.encode()).hexdigest()
    if _count(f"mails:{player_id}", 3600) > MAILS_AN_HOUR or _count(f"mails:{inbox}", 3600) > 3 * MAILS_AN_HOUR:
        raise TooMany(_("Too many of these mails have been sent in the last hour. Please try again later."))


def _count(key: str, seconds: int) -> int:
    if not cache.add(key, 1, seconds):
        with suppress(ValueError):  # Redis has just come or gone, and the count with it.
            return cache.incr(key)
    return 1


def take_socket(request: HttpRequest, player_id: int | None) -> str:
    """One of a fixed number of places, to be renewed and then given back. Raises TooMany."""
    who, most = (player_id, SOCKETS_AN_ACCOUNT) if player_id else (network_of(request), SOCKETS_AN_ADDRESS)
    for number in range(most):
        if cache.add(place := f"socket:{who}:{number}", 1, SOCKET_LEASE_SECONDS):
            return place
    raise TooMany(_("You have %(most)d pages open, which is the limit. Please close some."), most=most)


def renew_socket(place: str) -> None:
    cache.set(place, 1, SOCKET_LEASE_SECONDS)


def give_back_socket(place: str) -> None:
    cache.delete(place)


class TokenBucket:
    """How many more messages one socket may send."""

    def __init__(self) -> None:
        self._left, self._at = float(MESSAGES_AT_ONCE), time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left, self._at = min(MESSAGES_AT_ONCE, self._left + (now - self._at) * MESSAGES_A_SECOND) - 1, now
        return self._left >= 0

    def refund(self) -> None:
        self._left += 1

    @property
    def is_ignored(self) -> bool:
        """Whether the sender has carried on long after being told to stop."""
        return self._left < -MESSAGES_AT_ONCE
