"""Notes to a player, and the host's banner for everyone, which show on every page until they are read."""

import hashlib
from datetime import datetime

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.common.site import cached_site
from games.live.broadcasts import publish
from games.live.html import joined
from games.models import Act, Game, News, Notification, Player, Restriction
from games.models.moderation import OPPOSITES
from games.players.logins import login_changed

EVERYONE = "everyone"  # The group of every socket.
_BANNER_READ = f"{settings.COOKIE_PREFIX}banner"
_BANNER_READ_SECONDS = 24 * 3600
_UNDOES: dict[str, str] = {one: other for pair in OPPOSITES for one, other in (pair, pair[::-1])}


def tell(
    player: Player,
    act: str,
    reason: str = "",
    detail: str = "",
    until: datetime | None = None,
    person: Player | None = None,
) -> None:
    if player.is_deleted:
        return
    if outdated := _outdated_by(act, detail):
        player.notifications.filter(outdated, person=person).update(is_read=True)
    Notification.objects.create(player=player, act=act, reason=reason, detail=detail, until=until, person=person)
    login_changed(player.pk)


def _outdated_by(act: str, detail: str) -> Q | None:
    """Earlier notes that are no longer so."""
    if act in Restriction.values:
        return Q(act=Act.LIFT, detail=act)
    if act == News.INVITED:
        return Q(act=News.DECLINED)
    return Q(act=_UNDOES[act], detail=detail) if act in _UNDOES else None


def tell_with_carer(player: Player, act: str, reason: str, detail: str = "", until: datetime | None = None) -> None:
    """Of a ruling on them. A child may not understand it, and a guest at a shared device would never see it."""
    tell(player, act, reason, detail, until)
    if player.carer:
        tell(player.carer, act, reason, detail, until, person=player)


def withdraw_invitations(game: Game, **whose: int) -> None:
    """They are kept as read, since they count towards the inviter's limits."""
    unread = Notification.objects.filter(act=News.INVITED, detail=game.code, is_read=False, **whose)
    for reader_id in unread.values_list("player", flat=True):
        login_changed(reader_id)
    unread.update(is_read=True)


def render_notifications(request: HttpRequest, player: Player | None, let_in_by: int | None = None) -> SafeString:
    banner = cached_site().banner
    is_new = banner and request.COOKIES.get(_BANNER_READ) != _digest(banner)
    shown = [render_notification(player, let_in_by)] if player else []
    if is_new:
        shown.append(render_to_string("players/banner.html", {"banner": banner, "digest": _digest(banner)}))
    return joined(shown)


def _digest(banner: str) -> str:
    return hashlib.sha256(banner.encode()).hexdigest()[:16]


def banner_changed() -> None:
    publish(EVERYONE, {"type": "banner.changed"})


def mark_banner_read(response: HttpResponse, digest: str) -> None:
    """For this browser and for a day, since a visitor has nowhere else to keep it."""
    if digest == _digest(cached_site().banner):
        response.set_cookie(_BANNER_READ, digest, _BANNER_READ_SECONDS, httponly=True, samesite="Lax")


def render_notification(player: Player, let_in_by: int | None = None) -> SafeString:
    """The newest, except that a sanction in force goes first: it explains why something has just stopped working.

    Next come claims, oldest first, since someone is waiting. News of the one that this browser was `let_in_by` is for
    the others.
    """
    unread = list(player.notifications.filter(is_read=False))
    unread = [each for each in unread if each.claim_id != (let_in_by or 0) and not each.is_lapsed]
    claims = [each for each in unread if each.act == News.CLAIM]
    in_force = [each for each in unread if each.is_in_force]
    first = next(iter([*reversed(in_force), *claims, *reversed(unread)]), None)
    if first is None:
        return SafeString()
    if first.act == News.CLAIM and first.claim:
        rivals = player.notifications.filter(claim__in=first.claim.with_rivals()).order_by("claim")
        return render_to_string("accounts/claims/question.html", {"first": first, "questions": rivals})
    return render_to_string("players/notification.html", {"notification": first})


def mark_read(player: Player, notification_id: int) -> None:
    player.notifications.filter(pk=notification_id).exclude(act=News.CLAIM).update(is_read=True)
    login_changed(player.pk)
