from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.common.formats import how_long
from games.common.refusals import Refusal
from games.models import Act, Kind, LogEntry, Player, Restriction


def why_not(player: Player, kind: Restriction) -> str:
    """What was done, why and until when; or nothing, if the player is under no such sanction."""
    if (sanction := player.restriction(kind)) is None:
        return ""
    sentences = {
        Restriction.MUTE: _("A moderator has muted you %(how_long)s. The reason: %(reason)s"),
        Restriction.BAN: _("A moderator has banned you from play %(how_long)s. The reason: %(reason)s"),
        Restriction.SUSPEND: _("A moderator has suspended your account %(how_long)s. The reason: %(reason)s"),
    }
    return sentences[kind] % {"how_long": how_long(sanction.until), "reason": sanction.reason}


def require_free_to(player: Player, kind: Restriction) -> None:
    if reason := why_not(player, Restriction.SUSPEND) or why_not(player, kind):
        raise Refusal(reason)


def why_kept_out(kind: str, *, is_public: bool, is_rated: bool) -> str:
    """Why a player of this kind may not sit at such a table. A guest costs nothing to make, so no ban would hold."""
    if kind == Kind.GUEST and (is_public or is_rated):
        return _("Public tables and rated games are for players with an account. Sign up to join in.")
    if kind == Kind.CHILD and is_public:
        return _("Children play at private tables only.")
    return ""


def require_may_type(player: Player) -> None:
    """For any words of their own that others would read, such as a name."""
    if player.is_child:
        raise Refusal(_("Ask a grown-up to type that."))


def require_welcome(player: Player, *, is_public: bool, is_rated: bool = False) -> None:
    if reason := why_kept_out(player.kind, is_public=is_public, is_rated=is_rated):
        raise Refusal(reason)


def require_may_share_device(person: Player) -> None:
    """Or whoever reset the carer's password would see a hand that is being played on another device."""
    if person.is_link_withheld and person.link_used_at:
        reason = _("Since your password was reset, %(name)s needs a new link before playing on your device.")
        raise Refusal(reason % {"name": person})


def why_no_club(player: Player) -> str:
    return "" if player.has_own_account else _("To keep a club, you need an account of your own.")


def why_no_takeover(person: Player) -> str:
    if person.is_child and not person.may_take_over:
        return _("%(name)s must agree before you can set a password.") % {"name": person.carer}
    return ""


def may_be_in_other_hands(player: Player, since: datetime) -> bool:
    """Whether a moderator's link may have been used since then on this account, or on its carer's."""
    return (
        reset_links_made(player).filter(made_at__gt=since - timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)).exists()
    )


def reset_links_made(player: Player) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(act=Act.RESET_LINK, player__in=[player.pk, player.carer_id])
