"""May this person do that? Everything that turns on their kind of account, or on a sanction, is answered here.

What turns on a place, such as having a seat or keeping this club, is in that feature's `permissions.py`.
"""

from datetime import datetime, timedelta
from enum import StrEnum, auto

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext, gettext_noop

from games.common.formats import how_long
from games.common.refusals import refuse_if
from games.models import Act, Kind, LogEntry, Player, Restriction, Sign
from games.models.players import UNLISTED, InForce


class Can(StrEnum):
    SIGN_IN = auto()
    PLAY = auto()  # At a table, on a score pad or in a club.
    SPEAK = auto()  # If only by tapping a phrase.
    WRITE = auto()  # In words of their own. `words.py` asks for this and the one above.
    JOIN_PUBLIC = auto()
    PLAY_RATED = auto()
    INVITE = auto()  # Someone by name, inside the site.
    LISTEN_IN = auto()  # To a private table's chat, with no seat and nobody's leave.
    KEEP_CLUB = auto()
    LOOK_AFTER = auto()
    USE_PASSWORD = auto()
    GET_MAIL = auto()
    DELETE_ACCOUNT = auto()


_NO_ACCOUNT = (Kind.GUEST, Kind.LOOKED_AFTER, Kind.CHILD)
# A guest costs nothing to make, so no ban would hold.
_SIGN_UP = gettext_noop("Public tables and rated games are for players with an account. Sign up to join in.")
_DENIED_TO: dict[Can, dict[str, str]] = {
    Can.WRITE: {Kind.CHILD: gettext_noop("Ask a grown-up to type that.")},
    Can.JOIN_PUBLIC: {Kind.GUEST: _SIGN_UP, Kind.CHILD: gettext_noop("Children play at private tables only.")},
    Can.PLAY_RATED: {Kind.GUEST: _SIGN_UP},
    Can.INVITE: dict.fromkeys(UNLISTED, gettext_noop("To invite someone, make a table and send them its link.")),
    Can.LISTEN_IN: {Kind.GUEST: gettext_noop("A guest who is watching joins the chat once the host lets them.")},
    Can.KEEP_CLUB: dict.fromkeys(_NO_ACCOUNT, gettext_noop("To start a club, you need an account of your own.")),
    Can.LOOK_AFTER: dict.fromkeys(_NO_ACCOUNT, gettext_noop("To look after someone, you need an account of your own.")),
    Can.USE_PASSWORD: dict.fromkeys(_NO_ACCOUNT, gettext_noop("%(name)s has no account of their own.")),
    Can.GET_MAIL: {Kind.CHILD: gettext_noop("Ask a grown-up to type that.")},
    Can.DELETE_ACCOUNT: {Kind.CHILD: gettext_noop("Only the person who looks after you can delete this account.")},
}
_TAKEN_AWAY_BY = {
    Can.SIGN_IN: [Restriction.SUSPEND],
    Can.PLAY: [Restriction.SUSPEND, Restriction.BAN],
    Can.SPEAK: [Restriction.SUSPEND, Restriction.MUTE],
}
_SANCTIONS = {
    Restriction.MUTE: gettext_noop("A moderator has muted you %(how_long)s. The reason: %(reason)s"),
    Restriction.BAN: gettext_noop("A moderator has banned you from play %(how_long)s. The reason: %(reason)s"),
    Restriction.SUSPEND: gettext_noop("A moderator has suspended your account %(how_long)s. The reason: %(reason)s"),
}


def why_not(player: Player | None, *needed: Can) -> str:
    """The first reason against, or nothing. A visitor is judged as the guest whom they would become."""
    player = player or Player(kind=Kind.GUEST)
    for can in needed:
        if reason := _DENIED_TO.get(can, {}).get(player.kind):
            return gettext(reason) % {"name": player}
        for kind in _TAKEN_AWAY_BY.get(can, ()):
            if sanction := player.restriction(kind):
                return _explained(kind, sanction)
    return ""


def _explained(kind: Restriction, sanction: InForce) -> str:
    ruling = gettext(_SANCTIONS[kind]) % {"how_long": how_long(sanction.until), "reason": sanction.reason}
    if not sanction.carried_by:
        return ruling
    carried = gettext("A ruling on an earlier player with %(sign)s has been carried over to you.")
    advice = gettext("If that was someone else, tell the site’s host.")
    return f"{carried % {'sign': Sign(sanction.carried_by).label}} {advice} {ruling}"


def may(player: Player | None, *needed: Can) -> bool:
    return not why_not(player, *needed)


def require(player: Player, *needed: Can) -> None:
    refuse_if(why_not(player, *needed))


def may_be_in_other_hands(player: Player, since: datetime) -> bool:
    """Whether a moderator's link may have been used since then on this account, or on its carer's."""
    return (
        reset_links_made(player).filter(made_at__gt=since - timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)).exists()
    )


def reset_links_made(player: Player) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(act=Act.RESET_LINK, player__in=[player.pk, player.carer_id])
