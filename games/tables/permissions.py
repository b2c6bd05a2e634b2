"""What someone may do at this table: what their seat, its host and the state of the game allow."""

from itertools import chain

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.locks import lock_player
from games.common.refusals import Refusal, refuse_if
from games.models import Block, Game, Member, Player, Seat, Status
from games.models.names import look_alike
from games.models.tables import LIVE, OPEN, PUT_BY_AFTER
from games.players.permissions import Can, require
from games.tables.changes import Stale
from games.tables.club import entry_of, member_of
from games.tables.snapshot import Table

MAX_OPEN_TABLES = 10  # Not counting games between people that are paused or put by, or daily deals.
PUBLIC_PAUSES = 2  # For each player. Anyone can end a pause, so strangers can hold up a table no more often than this.


def needed_to_chat(game: Game) -> list[Can]:
    return [Can.JOIN_PUBLIC] if game.is_public else []


def needed_to_sit(game: Game) -> list[Can]:
    return needed_to_chat(game) + ([Can.PLAY_RATED] if game.is_rated else [])


def require_admitted(table: Table, player: Player) -> None:
    """For someone who would take a seat."""
    require(player, *needed_to_sit(table.game))
    require_wanted(table, player)


def require_wanted(table: Table, player: Player) -> None:
    if player.pk in barred_from(table.game):
        raise Refusal(_("The host has removed you from this table."))
    if table.game.is_pickup:
        if at_odds_with(player.pk) & {seat.player_id for seat in table.seats}:
            raise Refusal(_("You cannot join this table. “Play people”, on the home page, will find you another."))
    elif Block.objects.filter(player=table.game.host_id, blocked=player).exists():
        member = (entry := entry_of(table.game.pk)) and member_of(entry.club, player.pk)
        if not (member and member.is_keeper):
            raise Refusal(_("You cannot join this host’s tables."))


def at_odds_with(player_id: int | None) -> set[int]:
    """Those whom they have blocked, and those who have blocked them."""
    blocks = Block.objects.filter(Q(player=player_id) | Q(blocked=player_id))
    return set(chain(*blocks.values_list("player", "blocked"))) - {player_id}


def require_distinct(table: Table, name: str, *, besides: Seat | None = None) -> None:
    """For a name that is not the site's to keep apart: a guest's, or that of someone for whom a seat is kept."""
    for taken in [seat.short_name for seat in table.seats if seat != besides]:
        if look_alike(name, taken):
            raise Refusal(_("Someone at this table is already called %(name)s. Try adding an initial."), name=taken)


def require_seat(table: Table, player: Player, *, to_play: bool = True) -> Seat:
    seat = table.seat_of(player.pk)
    if seat is None:
        raise Refusal(_("You do not have a seat at this table."))
    if seat.has_left:
        raise Refusal(_("You have left this game."))
    if to_play:
        require(player, Can.PLAY)
        if seat.stand_in == Seat.StandIn.MODERATOR:
            raise Refusal(_("A moderator has given your seat to the computer."))
    return seat


def require_hand(table: Table, player: Player) -> Seat:
    """As `require_seat`, for whatever would show or use its tiles."""
    seat = require_seat(table, player)
    if seat.is_sealed:
        raise Refusal(_("A moderator has helped to reset a password, so the computer finishes this round unseen."))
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


def require_hosted(table: Table) -> None:
    if table.game.is_pickup:
        raise Refusal(_("This table has no host. It fills and starts by itself."))


def require_in_charge(table: Table, player: Player, host_id: int | None) -> None:
    """To remove people or change the rules: its host, or at a club's table, a keeper."""
    require_hosted(table)
    if entry := entry_of(table.game.pk):
        if not ((member := member_of(entry.club, player.pk)) and member.is_keeper):
            raise Refusal(_("Only an organiser of the club can do that."))
        require(player, Can.PLAY)
    elif host_id != player.pk:
        raise Refusal(_("Only the host can do that."))


def require_host(table: Table, player: Player) -> None:
    require_in_charge(table, player, table.game.host_id)
    require_waiting(table)


def require_may_fill(table: Table, player: Player) -> None:
    """To add bots, keep seats and start: its host, or at a club's table, any member who has a seat too."""
    require_hosted(table)
    entry = table.game.host_id != player.pk and entry_of(table.game.pk)
    member = entry and member_of(entry.club, player.pk)
    if member and (member.is_keeper or table.seat_of(player.pk)):
        require(player, Can.PLAY)
    elif table.game.host_id != player.pk:
        raise Refusal(_("Only the host can do that."))
    require_waiting(table)


def barred_from(game: Game) -> frozenset[int]:
    """The players whom its host or its club has removed. One whom the club removes in mid-game plays it out."""
    by_club = Member.objects.filter(club__games__game=game, status=Member.Status.REMOVED)
    unseated = by_club.exclude(player__seats__game=game).values_list("player", flat=True)
    return frozenset([*game.barred.values_list("pk", flat=True), *unseated])


def require_room_for_another(player: Player) -> None:
    require(player, Can.PLAY)
    lock_player(player)
    mine = Game.objects.open_for(player).filter(deal=None)
    if mine.count() < MAX_OPEN_TABLES:
        return
    put_by = mine.kept().filter(Q(status=Status.PAUSED) | Q(touched_at__lt=timezone.now() - PUT_BY_AFTER))
    if mine.exclude(pk__in=put_by).count() >= MAX_OPEN_TABLES:
        reason = _("You are already at %(most)d tables, which is the limit. Finish or leave one of them first.")
        raise Refusal(reason, most=MAX_OPEN_TABLES)


def link_invites(game: Game) -> bool:
    """Anyone can find a public table, and a finished game's link is passed around for its replay."""
    return not (game.is_public or game.ended_at)


def are_rules_fixed(table: Table) -> bool:
    return table.game.is_rated and len(table.seats) + len(table.invited) > 1


def why_no_sharing(table: Table) -> str:
    return _("In a rated game, everyone needs a device of their own.") if table.game.is_rated else ""


def require_sharing(table: Table) -> None:
    refuse_if(why_no_sharing(table))


def require_may_share_device(person: Player) -> None:
    """Or whoever reset the carer's password would see a hand that is being played on another device."""
    if person.is_link_withheld and person.link_used_at:
        reason = _("Since your password was reset, %(name)s needs a new link before playing on your device.")
        raise Refusal(reason, name=person)


def can_be_asked_for(table: Table, seat: Seat) -> bool:
    return table.game.status in OPEN and seat.is_bot and table.acting_host_id is not None


def require_may_ask(table: Table, player: Player, seat: Seat | None) -> None:
    if table.game.status not in OPEN:
        raise Refusal(_("This game is over."))
    if table.seat_of(player.pk):
        raise Refusal(_("You already have a seat at this table."))
    require(player, Can.PLAY)
    if seat is None:
        require(player, *needed_to_chat(table.game))
        require_wanted(table, player)
    else:
        require_admitted(table, player)
        if not can_be_asked_for(table, seat):
            raise Refusal(_("That seat cannot be asked for."))
        require_room_for_another(player)
    if player.is_guest:
        require_distinct(table, player.name, besides=seat)


def why_no_hold(table: Table, seat: Seat) -> str:
    if table.game.is_public:
        return _("At a public table, the next round cannot be held up.")
    if table.game.is_rated and seat.hold == Seat.Hold.USED:
        return _("In a rated game, each player can hold the countdown once a round.")
    return ""


def why_not_in_deal(table: Table) -> str:
    """For whatever any other game allows."""
    return _("That cannot be done in the daily deal.") if table.deal else ""


def why_no_hint(table: Table) -> str:
    if len(table.people) > 1:
        return _("Hints are only for games in which you are the only person.")
    return why_not_in_deal(table)


def why_no_pause(table: Table, seat: Seat) -> str:
    if table.game.is_rated:
        return _("A rated game cannot be paused.")
    if table.game.is_public and len(table.people) > 1 and seat.pauses >= PUBLIC_PAUSES:
        return _("At a public table, each player can pause %(most)d times a game.") % {"most": PUBLIC_PAUSES}
    return why_not_in_deal(table)


def why_no_finish(table: Table) -> str:
    game = table.game
    if game.is_rated:
        return _("A rated game is played to its end.")
    if game.status not in OPEN:
        return _("This game is not in progress.")
    if not table.scores:
        return _("A game can finish early once a round has been played.")
    if game.status == Status.PAUSED and game.paused_by_id is None:
        return _("A moderator has paused the game.")
    return why_not_in_deal(table)
