"""Making a guest, and blocking someone."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.common import rate_limits
from games.common.refusals import Refusal
from games.models import Block, Kind, Player, Sign, Site
from games.models.names import name_key
from games.players import sanctions, traces
from games.players.logins import login_changed
from games.players.permissions import Can, may
from games.players.words import approved_name


def make_guest(name: str = "", **fields: Any) -> Player:
    placeholder = f"#{secrets.randbelow(10**20):020}"
    return Player.objects.create_user(placeholder, kind=Kind.GUEST, guest_name=name, **fields)


@contextmanager
def arriving_guest(request: HttpRequest, name: str = "", **fields: Any) -> Iterator[Player]:
    """A new guest, who is kept, and counted against the address, only if the body succeeds."""
    with transaction.atomic():
        guest = make_guest(name, **fields)
        if guest.carer:
            sanctions.carry(traces.by_carer(guest.carer), guest, Sign.CARER)
        else:
            sanctions.receive(request, guest)
            if not may(guest, Can.PLAY):  # No guest is kept, so there would be no sanction to lift.
                reason = _(
                    "Someone who used this browser is banned from play. If that was not you, use another browser, or "
                    "sign up and then tell the site’s host, under “About”."
                )
                raise Refusal(reason)
        yield guest
        rate_limits.count_guest(request)


@contextmanager
def guest_brought_by(request: HttpRequest, owner: Player, name: str) -> Iterator[Player]:
    """Someone at this player's device. The same name is the same person next week, so that their history grows."""
    known = next((each for each in owner.dependants.all() if name_key(each.name) == name_key(name)), None)
    if known:
        yield known
    else:
        with arriving_guest(request, approved_name(owner, name), carer=owner, is_sample=owner.is_sample) as guest:
            yield guest


def require_open_site() -> None:
    """For a way in that needs no invitation."""
    if Site.current().is_by_invitation:
        raise Refusal(_("This site is by invitation. Ask someone who plays here to send you one."))


def set_block(player: Player, other: Player, *, is_blocked: bool) -> None:
    if player == other:
        raise Refusal(_("You cannot block yourself."))
    if is_blocked:
        Block.objects.get_or_create(player=player, blocked=other)
    else:
        player.blocks.filter(blocked=other).delete()
    login_changed(player.pk)
