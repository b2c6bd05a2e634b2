"""When a player is not there: stand-ins, the turn clock, and walking out."""

from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from games.bots import heaviest_tile
from games.common.outages import this_worker
from games.common.refusals import Refusal
from games.live import broadcasts
from games.models import Closing, Evening, Game, Move, Player, Seat, Status
from games.players.logins import login_changed
from games.tables.changes import Stale, changing, update_seat
from games.tables.permissions import require_hand, require_in_progress, require_seat
from games.tables.play import ending, pacing, rounds
from games.tables.presence import can_hand_over, company_at
from games.tables.snapshot import Table, load_table


def hand_over(seen: Table, player: Player, seat_index: int) -> Table:
    with changing(seen) as table:
        mine, seat = require_seat(table, player), table.to_move
        if seat is None or seat.index != seat_index or seat.is_automatic:
            raise Stale
        is_for_self = seat == mine and len(table.seats_at(player.pk)) == 1  # On a shared device, another may be asking.
        if is_for_self or not can_hand_over(table, company_at(table.game.pk)):
            raise Refusal(_("The computer can take over only when another player has kept the table waiting a minute."))
        set_stand_in(table, seat, Seat.StandIn.HANDED_OVER)
    return table


def take_back(seen: Table, player: Player) -> Table:
    with changing(seen) as table:
        seat = require_hand(table, player)
        require_in_progress(table)
        if not seat.stand_in:
            raise Refusal(_("You already have your seat."))
        update_seat(seat, timeouts=0)
        transaction.on_commit(partial(_tell_evening, table.game, [player.pk], is_here=True), robust=True)
        set_stand_in(table, seat, "")
    return table


def welcome_back(seen: Table, player_id: int) -> Table:
    """Someone who lost their seat to the clock has it back on reconnecting, until they next run out of time."""
    seat = seen.seat_of(player_id)
    if seat is None or seat.stand_in != Seat.StandIn.TIMED_OUT or seen.game.ended_at:
        return seen
    with changing(seen, only_as_seen=True) as table:
        set_stand_in(table, table.seats[seat.index], "")
    return table


def restart_clock_after_outage(seen: Table) -> Table:
    """A clock that began before this worker did may have run while the site was down."""
    if pacing.clock_runs_out(seen) is None or seen.game.turn_began_at >= this_worker.awake_since:
        return seen
    with changing(seen, only_as_seen=True, is_activity=False) as table:
        pacing.begin_turn(table)
    return table


def seal_hands(player: Player) -> None:
    """Whoever is now signed in as this player sees none of the hands already dealt to them."""
    dealt = Game.objects.open_for(player).filter(deal=None).exclude(status=Status.WAITING)
    for game_id in dealt.values_list("pk", flat=True):
        with changing(load_table(game_id), is_activity=False) as table:
            for seat in table.seats_at(player.pk):
                seal(table, seat)


# What follows runs inside `changing`.


def seal(table: Table, seat: Seat) -> None:
    if table.position and not table.position.ending:
        update_seat(seat, is_sealed=True)
        _carry_on(table, seat)


def set_stand_in(table: Table, seat: Seat, why: str) -> None:
    update_seat(seat, stand_in=why)
    _carry_on(table, seat)


def time_out(table: Table, seat: Seat) -> None:
    """Play the seat's whole turn, so that a draw and what follows it count as one timeout."""
    timeouts = seat.timeouts + 1
    update_seat(seat, timeouts=timeouts)
    while True:
        rounds.apply_move(table, heaviest_tile(table.view_of(seat)), Move.By.TIMEOUT)
        if table.to_move != seat:
            break
        table.game.version += 1  # Each move has a version of its own.
    if timeouts >= Seat.TIMEOUTS_FOR_STAND_IN:
        set_stand_in(table, seat, Seat.StandIn.TIMED_OUT)


def walk_out(table: Table, seat: Seat) -> None:
    """Those who share its player's device go too."""
    require_in_progress(table)
    going = table.seats_at(seat.player_id)
    is_last = all(other.has_left for other in table.people if other not in going)
    # Someone whom all the others have deserted is not blamed for going too.
    if not (is_last and len(table.people) > 1):
        for each in going:
            update_seat(each, has_left=True)
    transaction.on_commit(
        partial(_tell_evening, table.game, [each.player_id or 0 for each in going], is_here=False), robust=True
    )
    if is_last:
        ending.end_game(table, Closing.EVERYONE_LEFT)
    else:
        _carry_on(table, table.to_move if table.to_move in going else seat)


def _tell_evening(game: Game, player_ids: list[int], *, is_here: bool) -> None:
    """Whoever leaves an evening's table is out of the next draw, and whoever comes back to it is in.

    After the commit, since a club's lock comes before a game's.
    """
    if evening := Evening.objects.filter(games__game=game).select_related("club").first():
        members = evening.club.members.active().filter(player__in=player_ids)
        (evening.here.add if is_here else evening.here.remove)(*members)
        broadcasts.page_changed(evening.club.group)
        if not is_here:
            end_call(game, player_ids)


def end_call(game: Game, player_ids: list[int]) -> None:
    def end() -> None:
        Player.objects.filter(pk__in=player_ids, called_to=game.code).update(called_to="")
        for player_id in player_ids:
            login_changed(player_id)

    transaction.on_commit(end, robust=True)  # Since a change of settings locks a player before their games.


def _carry_on(table: Table, changed: Seat | None) -> None:
    if table.to_move == changed:
        pacing.begin_turn(table)
    rounds.deal_when_ready(table)
