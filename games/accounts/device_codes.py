"""The short code that one device shows so that another can sign in. They live in the cache, and so in no backup."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.contrib.sessions.backends.db import SessionStore
from django.core.cache import cache
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games.common.refusals import Refusal
from games.models import Player
from games.models.codes import new_code, tidy_code

MINUTES = 10


class DeviceCode(NamedTuple):
    code: str
    person_id: int
    seal: str  # Changes with their password or link.
    shown_to: int  # They themselves, or their carer.
    session_key: str  # Of the browser that shows it.
    ends_at: datetime
    is_for_moving: bool  # It is not shown, and signs a browser in with no tap.

    @property
    def person(self) -> Player | None:
        """None if whoever showed it could no longer get one."""
        person = Player.objects.filter(pk=self.person_id).first()
        is_sound = person and person.get_session_auth_hash() == self.seal and not _why_not(person, self.shown_to)
        return person if is_sound and SessionStore().exists(self.session_key) else None


def make(person: Player, shown_to: Player, session_key: str, *, is_for_moving: bool = False) -> DeviceCode:
    """It ends the last one that this browser had for them."""
    if reason := _why_not(person, shown_to.pk):
        raise Refusal(reason, name=person)
    if last := latest(person, session_key):
        spend(last)
    ends_at = timezone.now() + timedelta(minutes=MINUTES)
    seal = person.get_session_auth_hash()
    made = DeviceCode(new_code(), person.pk, seal, shown_to.pk, session_key, ends_at, is_for_moving)
    cache.set(_key(made.code), made, MINUTES * 60)
    cache.set(_key(f"{session_key} {person.pk}"), made, MINUTES * 60)
    return made


def latest(person: Player, session_key: str) -> DeviceCode | None:
    """Until its time is up, even if it has been used."""
    found: DeviceCode | None = cache.get(_key(f"{session_key} {person.pk}"))
    return found


def find(typed: str) -> DeviceCode | None:
    found: DeviceCode | None = cache.get(_key(tidy_code(typed)))
    return found if found and found.person else None


def spend(code: DeviceCode) -> bool:
    """True for only one of two who try at once."""
    return bool(cache.delete(_key(code.code)))


def _why_not(person: Player, shown_to: int) -> str:
    if shown_to == person.pk:
        return ""
    if shown_to != person.carer_id or not person.has_own_device:
        return _("You do not look after that person.")
    if person.is_link_withheld:  # A code would show their tiles, as the link would.
        return _("Since a moderator helped to reset your password, %(name)s needs a new link.")
    return ""


def _key(secret: str) -> str:
    return f"device:{salted_hmac(__name__, secret, algorithm='sha256').hexdigest()}"
