"""Making a guest, blocking someone, and a moderator's notes to a player."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.common import rate_limits
from games.common.refusals import Refusal
from games.models import Block, Kind, News, Notification, Player, Site
from games.models.names import name_key
from games.players.logins import login_changed
from games.players.words import approved_name


def make_guest(name: str = "", **fields: Any) -> Player:
    placeholder = f"#{secrets.randbelow(10**20):020}"
    return Player.objects.create_user(placeholder, kind=Kind.GUEST, guest_name=name, **fields)


@contextmanager
def arriving_guest(request: HttpRequest, name: str = "", **fields: Any) -> Iterator[Player]:
    """A new guest, who is kept, and counted against the address, only if the body succeeds."""
    with transaction.atomic():
        yield make_guest(name, **fields)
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


def tell(player: Player, act: str, reason: str = "", detail: str = "", until: datetime | None = None) -> None:
    if not player.is_deleted:
        Notification.objects.create(player=player, act=act, reason=reason, detail=detail, until=until)
        login_changed(player.pk)


def render_notification(player: Player, let_in_by: int | None = None) -> SafeString:
    """The oldest, except that a sanction goes first: it explains why something has just stopped working.

    Next comes a claim, since someone is waiting. News of the one that this browser was `let_in_by` is for the others.
    """
    unread = [each for each in player.notifications.filter(is_read=False) if each.claim_id != (let_in_by or 0)]
    first = min(unread, key=lambda each: (not each.is_sanction, each.act != News.CLAIM), default=None)
    if first is None:
        return SafeString()
    if first.act == News.CLAIM and first.claim:
        rivals = player.notifications.filter(claim__in=first.claim.with_rivals()).order_by("claim")
        return render_to_string("accounts/claims/question.html", {"first": first, "questions": rivals})
    return render_to_string("players/notification.html", {"notification": first})


def mark_read(player: Player, notification_id: int) -> None:
    player.notifications.filter(pk=notification_id).exclude(act=News.CLAIM).update(is_read=True)
    login_changed(player.pk)
