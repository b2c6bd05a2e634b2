"""Keeping whoever comes back signed in. A sign-in ends a year after its last use, not after its first."""

from contextlib import suppress
from typing import Any

from django.contrib.sessions.backends.base import UpdateError
from django.db import DatabaseError
from django.http import HttpRequest
from django.utils import timezone

from games.models import Player

_RENEWED = "renewed_on"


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
