"""Whether a player may act: what their sanctions and their seat allow."""

from datetime import datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.models import Player, Seat, Status
from games.models.games import LIVE
from games.models.players import Restriction
from games.queries.table import Table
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


def require_seat(table: Table, player: Player, *, to_play: bool = True) -> Seat:
    seat = table.seat_of(player.pk)
    if seat is None:
        raise Refusal(_("You do not have a seat at this table."))
    if seat.has_left:
        raise Refusal(_("You have left this game."))
    if to_play:
        require_free_to(player, Restriction.BAN)
        if seat.stand_in == Seat.StandIn.MODERATOR:
            raise Refusal(_("A moderator has given your seat to a stand-in."))
    return seat


def require_hand(table: Table, player: Player) -> Seat:
    """As `require_seat`, for whatever would show or use its tiles."""
    seat = require_seat(table, player)
    if seat.is_sealed:
        raise Refusal(_("Your password was reset by a moderator’s link, so a stand-in finishes this round unseen."))
    return seat


def require_in_progress(table: Table) -> None:
    if table.game.status not in (*LIVE, Status.PAUSED):
        raise Refusal(_("This game is not in progress."))


def require_waiting(table: Table) -> None:
    if table.game.status == Status.ABORTED:
        raise Refusal(_("This table has closed."))
    if table.game.status != Status.WAITING:
        raise Refusal(_("This game has already started."))


def require_host(table: Table, player: Player) -> None:
    if table.game.host_id != player.pk:
        raise Refusal(_("Only the host can do that."))
    require_waiting(table)
