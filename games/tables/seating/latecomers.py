"""Coming to a table that has no free seat: asking its host, and the host's answer."""

from django.utils.translation import gettext as _

from games.common.refusals import Refusal
from games.models import JoinRequest, Player, Seat, Status
from games.models.names import name_key
from games.models.tables import OPEN
from games.players.permissions import Can, may_be_in_other_hands, require
from games.tables.changes import bump_chat_version, changing
from games.tables.permissions import require_may_ask, require_taken
from games.tables.play import absence, pacing
from games.tables.snapshot import Table

MAX_REQUESTS = 3  # From one person at one table.
MAX_OPEN_REQUESTS = 8

_State = JoinRequest.State


def kept_for(table: Table, player: Player) -> Seat | None:
    kept = [seat for seat in table.seats if name_key(seat.kept_for) == name_key(player.name)]
    return min(kept, key=lambda seat: seat.kept_for_account_id != player.pk, default=None)


def ask(seen: Table, player: Player, seat_id: int | None) -> Table:
    """For a seat, or with None to read the chat. Whoever a seat is plainly kept for takes it at once."""
    with changing(seen, is_activity=False) as table:
        seat = require_taken(table, seat_id) if seat_id else None
        require_may_ask(table, player, seat)
        _close(table, [request for request in table.requests if request.player_id == player.pk])
        # After the deal there is a hand to see, and anyone could take the name that the table shows.
        is_waiting = table.game.status == Status.WAITING
        if seat and seat == kept_for(table, player) and (is_waiting or seat.kept_for_account_id == player.pk):
            if may_be_in_other_hands(player, since=table.game.created_at):
                absence.seal(table, seat)
            _give_seat(table, seat, player)
        else:
            _add_request(table, player, seat)
    return table


def let_in(seen: Table, host: Player, request_id: int) -> Table:
    with changing(seen) as table:
        request = _to_decide(table, host, request_id)
        seat = require_taken(table, request.seat_id) if request.seat_id else None
        asker = Player.objects.get(pk=request.player_id)
        try:
            require_may_ask(table, asker, seat)
        except Refusal:  # Its words are for the asker, and may hold a moderator's reason.
            raise Refusal(_("%(name)s can no longer be let in."), name=asker) from None
        _close(table, [request])
        if seat:
            _give_seat(table, seat, asker)
        else:
            table.game.watchers.add(asker)
            bump_chat_version(table.game.pk)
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


def _add_request(table: Table, player: Player, seat: Seat | None) -> None:
    if table.game.join_requests.filter(player=player).count() >= MAX_REQUESTS:
        raise Refusal(_("You can ask %(most)d times at one table."), most=MAX_REQUESTS)
    if sum(request.state == _State.OPEN for request in table.requests) >= MAX_OPEN_REQUESTS:
        raise Refusal(_("Too many people are waiting for this host. Please try again later."))
    table.requests = (*table.requests, JoinRequest.objects.create(game=table.game, player=player, seat=seat))
    table.game.has_requests = True


def _to_decide(table: Table, host: Player, request_id: int) -> JoinRequest:
    request = next((each for each in table.requests if each.pk == request_id and each.state == _State.OPEN), None)
    if request is None or table.game.status not in OPEN:
        raise Refusal(_("That request has already been answered."))
    if table.acting_host_id != host.pk:
        raise Refusal(_("Only the host can do that."))
    require(host, Can.PLAY)
    return request


def _close(table: Table, requests: list[JoinRequest], state: str = _State.CLOSED) -> None:
    if requests:
        JoinRequest.objects.filter(pk__in=[request.pk for request in requests]).update(state=state)
        table.requests = tuple(table.game.join_requests.exclude(state=_State.CLOSED).select_related("player"))


def _give_seat(table: Table, seat: Seat, player: Player) -> None:
    game = table.game
    _close(table, [request for request in table.requests if request.seat_id == seat.pk], _State.DECLINED)
    if game.status != Status.WAITING:
        seat.joined_round = len(table.scores) + 1
    seat.player, seat.kept_for_account = player, None
    seat.bot_name = seat.bot_level = seat.kept_for = ""
    seat.save()
    if game.status != Status.WAITING and table.to_move == seat:
        pacing.begin_turn(table)
    bump_chat_version(game.pk)
