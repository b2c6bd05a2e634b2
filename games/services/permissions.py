"""What a sanction stops a player from doing."""

from datetime import datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.models import Player
from games.models.players import Restriction
from games.services.refusals import Refusal


def how_long(until: datetime | None) -> str:
    if until is None:
        return _("until further notice")
    local = timezone.localtime(until)
    words = _("until %(moment)s") if until > timezone.now() else _("(this ended on %(moment)s)")
    return words % {"moment": f"{date_format(local, 'DATETIME_FORMAT')} {local.tzname()}"}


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
