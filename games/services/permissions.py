"""Whether a player may act: what their sanctions, their kind and their seat allow."""

from datetime import datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.models import Block, Player, Seat, Status
from games.models._spelling import look_alike
from games.models.games import LIVE
from games.models.players import Kind, Restriction
from games.queries.chat import barred_from
from games.queries.table import Table
from games.services.refusals import Refusal, Stale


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


def require_admitted(table: Table, player: Player) -> None:
    """For someone who would take a seat."""
    game = table.game
    require_welcome(player, is_public=game.is_public, is_rated=game.is_rated)
    require_wanted(table, player)


def require_wanted(table: Table, player: Player) -> None:
    if player.pk in barred_from(table.game):
        raise Refusal(_("The host has removed you from this table."))
    if Block.objects.filter(player=table.game.host_id, blocked=player).exists():
        raise Refusal(_("You cannot join this host’s tables."))


def require_may_share_device(person: Player) -> None:
    """Or whoever reset the carer's password would see a hand that is being played on another device."""
    if person.is_link_withheld and person.link_used_at:
        reason = _("Since your password was reset, %(name)s needs a new link before playing on your device.")
        raise Refusal(reason % {"name": person})


def require_distinct(table: Table, name: str, *, besides: Seat | None = None) -> None:
    """For a name that is not the site's to keep apart: a guest's, or that of someone for whom a seat is kept."""
    for taken in [seat.short_name for seat in table.seats if seat != besides]:
        if look_alike(name, taken):
            reason = _("Someone at this table is already called %(name)s. Try adding an initial.")
            raise Refusal(reason % {"name": taken})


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
        raise Refusal(_("A moderator has helped to reset a password, so a stand-in finishes this round unseen."))
    return seat


def require_seat_after(table: Table, player: Player, round_number: int) -> Seat:
    """As `require_seat`, in the break after this round."""
    seat = require_seat(table, player)
    if table.game.status != Status.BETWEEN or round_number != len(table.scores):
        raise Stale
    return seat


def require_taken(table: Table, seat_id: int) -> Seat:
    """By its id, since its index may have shifted."""
    for seat in table.seats:
        if seat.pk == seat_id:
            return seat
    raise Refusal(_("That seat is already empty."))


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
