""" "Play people": a public table with no host, which seats whoever comes and deals by itself."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.locks import lock_site
from games.common.outages import this_worker
from games.common.refusals import Outdated, Refusal
from games.engine.rules import MIN_PLAYERS
from games.models import Game, News, Origin, Player, Presence, Seat, Status
from games.models.tables import PUT_BY_AFTER
from games.players.logins import login_changed
from games.players.notifications import tell
from games.players.permissions import Can, require
from games.players.services import require_open_site
from games.tables.changes import Unchanged, changing, lobby_changed, update_seat
from games.tables.permissions import at_odds_with, require_seat, require_waiting
from games.tables.play import absence
from games.tables.presence import Company, company_at, is_here
from games.tables.seating import lobby
from games.tables.snapshot import Table, load_table

COUNTDOWN = timedelta(seconds=45)  # From the second person.
GRACE = timedelta(seconds=15)  # For a page to load, or to come back from a hiccup in the Wi-Fi.


def _filling() -> QuerySet[Game]:
    return Game.objects.filter(origin=Origin.PICKUP, status=Status.WAITING, is_public=True).order_by("pk")


def own_table(player: Player) -> Game | None:
    """One that is filling or still has people. So a second tap, even just after the deal, takes no second seat."""
    theirs = Game.objects.open_for(player).filter(origin=Origin.PICKUP)
    lately = theirs.filter(Q(status=Status.WAITING) | Q(touched_at__gt=timezone.now() - PUT_BY_AFTER)).last()
    return None if lately and load_table(lately.pk).is_deserted else lately


def waiting_table(player: Player) -> Game | None:
    return _filling().filter(seats__player=player).last()


@transaction.atomic
def find_seat(player: Player) -> Game:
    """At the oldest table that is filling and will have them, or else at a new one."""
    require_open_site()
    require(player, Can.PLAY, Can.JOIN_PUBLIC, Can.PLAY_RATED)
    lock_site("pickup")  # So that of two taps at once, the second finds the first one's table.
    if own := own_table(player):
        table = _without_the_gone(load_table(own.pk), besides=player)  # The deal may have come meanwhile.
        if table.seat_of(player.pk) and table.game.status != Status.WAITING:
            return table.game
        if table.seat_of(player.pk):
            return _join_others(_arrive_again(table, player)).game
    if welcoming := _welcoming(player, _filling()):
        return sit(welcoming, player).game
    _forget_freed_seat(player)
    return lobby.open_table(player, is_public=True, is_rated=True, origin=Origin.PICKUP).game


def _welcoming(player: Player, games: QuerySet[Game]) -> Table | None:
    shunned = at_odds_with(player.pk)
    for game_id in games.values_list("pk", flat=True):
        table = _without_the_gone(load_table(game_id), besides=player)
        has_room = table.game.status == Status.WAITING and table.free_seats
        if has_room and not shunned & {seat.player_id for seat in table.seats}:
            return table
    return None


def _join_others(table: Table) -> Table:
    """Someone who is alone moves to another table that will have them, and their open page is called there."""
    player = table.seats[0].player if len(table.seats) == 1 and table.game.status == Status.WAITING else None
    if not (player and (other := _welcoming(player, _filling().exclude(pk=table.game.pk)))):
        return table
    lobby.leave(table, player)
    other = sit(other, player)
    _call(other, [require_seat(other, player)])
    return other


def leave(seen: Table, player: Player, *, only_if_waiting: bool = False) -> Table:
    """As `lobby.leave`, for any table that may be a pickup table."""
    table = lobby.leave(seen, player, only_if_waiting=only_if_waiting)
    _gather_soon(table)
    return table


@transaction.atomic
def part(one: Player, other: Player) -> None:
    """On a block. If they are waiting together, the later goes to another table, and their open page follows."""
    lock_site("pickup")
    lobby_changed()  # Each one's table is no longer listed for the other.
    for game_id in _filling().filter(seats__player=one).filter(seats__player=other).values_list("pk", flat=True):
        table = load_table(game_id)
        later = [seat.player for seat in table.seats if seat.player and seat.player in (one, other)][-1]
        with suppress(Refusal):  # The deal may have come, or the site have closed its doors.
            lobby.leave(table, later, only_if_waiting=True)
            moved = load_table(find_seat(later).pk)
            _call(moved, [require_seat(moved, later)])


def _gather_soon(left: Table) -> None:
    """Whoever has gone may have been all that kept two tables apart. After the commit, since our lock comes first."""
    if left.game.is_pickup and left.game.status == Status.WAITING:
        transaction.on_commit(_gather, robust=True)


@transaction.atomic
def _gather() -> None:
    lock_site("pickup")
    for game_id in _filling().reverse().values_list("pk", flat=True):
        _join_others(_without_the_gone(load_table(game_id)))


def _without_the_gone(seen: Table, besides: Player | None = None) -> Table:
    """It takes the game's lock, so what it returns stays true until the transaction ends."""
    with changing(seen, is_activity=False) as table:
        whereabouts = _Whereabouts(table)
        gone = [seat for seat in table.seats if seat.player != besides and whereabouts.is_gone(seat)]
        if table.game.status != Status.WAITING:
            raise Unchanged
        for seat in gone:
            _free(table, seat)
    return table


def _free(table: Table, seat: Seat) -> None:
    """The seat of someone who is away, and who would otherwise come back and wonder where it went."""
    lobby.give_up(table, seat)
    if seat.player:
        tell(seat.player, News.SEAT_FREED)


def _forget_freed_seat(player: Player) -> None:
    deleted, _by_model = player.notifications.filter(act=News.SEAT_FREED).delete()
    if deleted:
        login_changed(player.pk)


def _arrive_again(seen: Table, player: Player) -> Table:
    with changing(seen) as table:
        update_seat(require_seat(table, player), taken_at=timezone.now())
    return table


@transaction.atomic
def sit(seen: Table, player: Player) -> Table:
    with changing(lobby.join(seen, player)) as table:
        _forget_freed_seat(player)
        whereabouts, now = _Whereabouts(table), timezone.now()
        if not table.free_seats and all(map(whereabouts.is_at_hand, table.seats)):
            _deal(table)
            return table
        if len(table.seats) >= MIN_PLAYERS:
            due_at = now + (COUNTDOWN if table.free_seats else GRACE)
            table.game.due_at = min(due_at, table.game.due_at or due_at)
        _call(table, [seat for seat in table.seats if whereabouts.is_within_call(seat)])
    return table


def _call(table: Table, seats: list[Seat]) -> None:
    player_ids, code = [seat.player_id or 0 for seat in seats], table.game.code

    def call() -> None:
        Player.objects.filter(pk__in=player_ids).update(called_to=code)
        for player_id in player_ids:
            login_changed(player_id)

    if player_ids:
        transaction.on_commit(call, robust=True)  # Since a change of settings locks a player before their games.


def do_due(seen: Table) -> Table:
    """At the end of the countdown, deal in those who are here. Of several callers one wins, and the rest get Stale."""
    if seen.game.due_at is None or seen.game.due_at > timezone.now():
        return seen
    with changing(seen, only_as_seen=True) as table:
        whereabouts = _Whereabouts(table)
        if seen.game.due_at - this_worker.awake_since < GRACE:  # Nobody has had time to connect again.
            table.game.due_at = timezone.now() + GRACE
            return table
        here = [seat for seat in table.seats if whereabouts.is_at_hand(seat)]
        is_enough = len(here) >= MIN_PLAYERS
        for seat in [seat for seat in table.seats if seat not in here]:
            if is_enough or whereabouts.has_been_away(seat):
                _free(table, seat)
        if is_enough:
            _deal(table)
        elif len(table.seats) >= MIN_PLAYERS:  # Someone may yet come back.
            table.game.due_at = timezone.now() + GRACE
    _gather_soon(table)
    return table


def _deal(table: Table) -> None:
    """Of two who have fallen out since they sat down, the later loses their seat."""
    for seat in list(table.seats):
        if at_odds_with(seat.player_id) & {other.player_id for other in table.seats[: seat.index]}:
            lobby.give_up(table, seat)
    absence.end_call(table.game, [seat.player_id or 0 for seat in table.seats])
    if len(table.seats) >= MIN_PLAYERS:
        lobby.deal_first(table)


@transaction.atomic
def take_bots(seen: Table, player: Player) -> Table:
    """For someone who is alone. It becomes a game like "Play bots now": private, unrated and with no clock."""
    with changing(seen) as table:
        require_seat(table, player)
        require_waiting(table)
        if not table.game.is_pickup:
            raise Outdated
        whereabouts, others = _Whereabouts(table), [seat for seat in table.seats if seat.player_id != player.pk]
        if any(map(whereabouts.is_at_hand, others)):
            raise Refusal(_("Someone has just come, so the game is about to start."))
        for seat in others:
            _free(table, seat)
        vars(table.game).update(origin="", is_public=False, is_rated=False, clock_seconds=0)
        lobby_changed()
    return lobby.start_with_bots(table, player, player.bot_level)


class _Whereabouts:
    """Of those who have a seat at one table."""

    def __init__(self, table: Table) -> None:
        self._present: Company = company_at(table.game.pk)
        lately = is_here() | Q(gone_at__gt=timezone.now() - GRACE)
        elsewhere = Presence.objects.filter(lately, player__in=[seat.player_id for seat in table.seats])
        dealing = {*elsewhere.filter(game__deal__isnull=False).values_list("player", flat=True)}
        self._at_their_deal = dealing - self._present.here

    def is_at_hand(self, seat: Seat) -> bool:
        """They have the table open, or sat down so lately that it may still be loading."""
        left_at, sat_at = self._present.away_since(seat.player_id), seat.taken_at or timezone.now()
        is_loading = timezone.now() - sat_at < GRACE and not (left_at and left_at > sat_at)
        return self._present.attends(seat) or is_loading

    def has_been_away(self, seat: Seat) -> bool:
        moments = (seat.taken_at, self._present.away_since(seat.player_id), this_worker.awake_since)
        return not self._present.attends(seat) and timezone.now() - max(filter(None, moments)) >= GRACE

    def is_gone(self, seat: Seat) -> bool:
        return self.has_been_away(seat) and seat.player_id not in self._at_their_deal

    def is_within_call(self, seat: Seat) -> bool:
        """They are at their daily deal, or have only just left this page and may be on their way to it."""
        return seat.player_id in self._at_their_deal or not (self.is_at_hand(seat) or self.is_gone(seat))
