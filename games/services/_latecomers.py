"""Coming to a table that has no free seat: asking its host, and the host's answer."""

from django.utils.translation import gettext as _

from games.models import JoinRequest, Player, Seat, Status
from games.models.games import OPEN
from games.models.players import Restriction, name_key
from games.queries.table import Table
from games.services import absence, chat, lobby, pacing, permissions, recovery, rounds
from games.services.changes import changing
from games.services.refusals import Refusal

MAX_REQUESTS = 3  # From one person at one table.
MAX_OPEN_REQUESTS = 8

_State = JoinRequest.State


def can_be_asked_for(table: Table, seat: Seat) -> bool:
    """A bot's seat, or that of a guest, who has no password to come back with. Someone else must be there to ask."""
    is_lost = seat.player and seat.player.is_guest and not (seat.has_left or seat.player.is_deleted)
    return table.game.status in OPEN and bool(seat.is_bot or is_lost) and decider_id(table, seat.pk) is not None


def decider_id(table: Table, seat_id: int | None) -> int | None:
    """The host, or the next in line when the seat that is asked for is the host's own."""
    holder_id = next((seat.player_id for seat in table.seats if seat.pk == seat_id), None)
    return next((pk for pk in table.hosts_in_line if pk != holder_id), None)


def kept_for(table: Table, player: Player) -> Seat | None:
    return next((seat for seat in table.seats if name_key(seat.kept_for) == name_key(player.name)), None)


def ask(seen: Table, player: Player, seat_id: int | None) -> Table:
    """For a seat, or with None to read the chat. Whoever a seat is plainly kept for takes it at once."""
    with changing(seen, is_activity=False) as table:
        seat = permissions.require_taken(table, seat_id) if seat_id else None
        _require_allowed(table, player, seat)
        _close(table, [request for request in table.requests if request.player_id == player.pk])
        # After the deal there is a hand to see, and anyone could take the name that the table shows.
        is_waiting = table.game.status == Status.WAITING
        if seat and seat == kept_for(table, player) and (is_waiting or seat.kept_for_account_id == player.pk):
            if recovery.may_be_in_other_hands(player, since=table.game.created_at):
                absence.seal(table, seat)
            _give_seat(table, seat, player)
        else:
            _add_request(table, player, seat)
    return table


def let_in(seen: Table, host: Player, request_id: int) -> Table:
    with changing(seen) as table:
        request = _to_decide(table, host, request_id)
        seat = permissions.require_taken(table, request.seat_id) if request.seat_id else None
        asker = Player.objects.get(pk=request.player_id)
        try:
            _require_allowed(table, asker, seat)
        except Refusal:  # Its words are for the asker, and may hold a moderator's reason.
            raise Refusal(_("%(name)s can no longer be let in.") % {"name": asker}) from None
        _close(table, [request])
        if seat:
            if seat.player_id and recovery.may_be_in_other_hands(host, since=table.game.created_at):
                absence.seal(table, seat)  # Or a moderator, as the host, could let themselves in to a guest's hand.
            _give_seat(table, seat, asker)
        else:
            table.game.watchers.add(asker)
            chat.changed(table.game.pk)
    return table


def decline(seen: Table, host: Player, request_id: int) -> Table:
    with changing(seen) as table:
        _close(table, [_to_decide(table, host, request_id)], _State.DECLINED)
    return table


def withdraw(seen: Table, player: Player) -> Table:
    with changing(seen, is_activity=False) as table:
        mine = [request for request in table.requests if request.player_id == player.pk]
        if not mine:
            raise Refusal(_("That request has already been answered."))
        _close(table, mine)
    return table


def _require_allowed(table: Table, player: Player, seat: Seat | None) -> None:
    if table.game.status not in OPEN:
        raise Refusal(_("This game is over."))
    if table.seat_of(player.pk):
        raise Refusal(_("You already have a seat at this table."))
    permissions.require_free_to(player, Restriction.BAN)
    if seat is None:
        permissions.require_welcome(player, is_public=table.game.is_public)
        permissions.require_wanted(table, player)
    else:
        permissions.require_admitted(table, player)
        if not can_be_asked_for(table, seat):
            raise Refusal(_("That seat cannot be asked for."))
        if _is_under_sanction(seat):
            raise Refusal(_("A moderator has restricted that seat’s player, so it cannot change hands."))
        lobby.require_room_for_another(player)
    if player.is_guest:
        permissions.require_distinct(table, player.name, besides=seat)


def _is_under_sanction(seat: Seat) -> bool:
    kinds = (Restriction.MUTE, Restriction.BAN, Restriction.SUSPEND)
    holder = Player.objects.filter(pk=seat.player_id or 0).first()
    return seat.stand_in == Seat.StandIn.MODERATOR or bool(holder and any(map(holder.restriction, kinds)))


def _add_request(table: Table, player: Player, seat: Seat | None) -> None:
    if table.game.join_requests.filter(player=player).count() >= MAX_REQUESTS:
        raise Refusal(_("You can ask %(most)d times at one table.") % {"most": MAX_REQUESTS})
    if sum(request.state == _State.OPEN for request in table.requests) >= MAX_OPEN_REQUESTS:
        raise Refusal(_("Too many people are waiting for this host. Please try again later."))
    table.requests = (*table.requests, JoinRequest.objects.create(game=table.game, player=player, seat=seat))
    table.game.has_requests = True


def _to_decide(table: Table, host: Player, request_id: int) -> JoinRequest:
    request = next((each for each in table.requests if each.pk == request_id and each.state == _State.OPEN), None)
    if request is None or table.game.status not in OPEN:
        raise Refusal(_("That request has already been answered."))
    if decider_id(table, request.seat_id) != host.pk:
        raise Refusal(_("Only the host can do that."))
    permissions.require_free_to(host, Restriction.BAN)
    return request


def _close(table: Table, requests: list[JoinRequest], state: str = _State.CLOSED) -> None:
    if requests:
        JoinRequest.objects.filter(pk__in=[request.pk for request in requests]).update(state=state)
        table.requests = tuple(table.game.join_requests.exclude(state=_State.CLOSED).select_related("player"))


def _give_seat(table: Table, seat: Seat, player: Player) -> None:
    game = table.game
    _close(table, [request for request in table.requests if request.seat_id == seat.pk], _State.DECLINED)
    if seat.player_id:
        _part_from(table, seat, player)
    elif game.status != Status.WAITING:
        seat.joined_round = len(table.scores) + 1
    seat.player, seat.device, seat.kept_for_account = player, None, None
    seat.bot_name = seat.bot_level = seat.kept_for = seat.stand_in = ""
    seat.timeouts = 0
    seat.save()
    if game.status != Status.WAITING and table.to_move == seat:
        pacing.begin_turn(table)
    chat.changed(game.pk)


def _part_from(table: Table, seat: Seat, successor: Player) -> None:
    """The seat alone changes hands: not the place of host, nor the seats that shared its device."""
    game = table.game
    if game.host_id == seat.player_id:
        game.host_id = decider_id(table, seat.pk) or game.host_id
    if game.paused_by_id == seat.player_id:
        game.paused_by = successor
    for other in table.seats_at(seat.player_id):
        if other != seat:
            rounds.update_seat(other, device_id=None)
            if table.round:
                absence.set_stand_in(table, other, other.stand_in or Seat.StandIn.HANDED_OVER)
