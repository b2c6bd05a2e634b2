"""Who is at a table, and who has been away for too long."""

from collections.abc import Collection, Set
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.common.locks import upsert
from games.common.outages import this_worker
from games.models import Presence, Seat, Status, Worker
from games.tables.changes import presence_changed
from games.tables.snapshot import Table

LEASE = timedelta(seconds=15)  # A worker silent for this long is dead, and so are its sockets.
PATIENCE = timedelta(minutes=1)


@dataclass
class Company:
    """The people who have, or lately had, one table open."""

    here: set[int] = field(default_factory=set)
    last_seen: dict[int, datetime] = field(default_factory=dict)

    def has(self, player_id: int | None) -> bool:
        return player_id in self.here

    def attends(self, seat: Seat) -> bool:
        """Whether its player is here, on their own device or a shared one."""
        return seat.player_id in self.here or seat.device_id in self.here

    def unattended_since(self, seat: Seat) -> datetime | None:
        seen = [self.last_seen[pk] for pk in (seat.player_id, seat.device_id) if pk in self.last_seen]
        return None if self.attends(seat) else max(seen, default=None)

    def joined_by(self, player_id: int) -> "Company":
        return Company(self.here | {player_id}, self.last_seen)

    def away_since(self, player_id: int | None) -> datetime | None:
        return None if player_id is None or self.has(player_id) else self.last_seen.get(player_id)


def is_here() -> Q:
    """As `company` decides it, for lists."""
    alive = Q(worker=this_worker.id)
    if since := _others_alive_since():
        alive |= Q(worker__seen_at__gt=since)
    return alive & Q(gone_at=None)


def company(game_ids: Collection[int]) -> dict[int, Company]:
    companies = {game_id: Company() for game_id in game_ids}
    found = Presence.objects.filter(game__in=game_ids).values_list(
        "game", "player", "gone_at", "worker", "worker__seen_at"
    )
    since = _others_alive_since()
    for game_id, player_id, gone_at, worker_id, vouched_at in found:
        at_table = companies[game_id]
        if gone_at is None and (worker_id == this_worker.id or (since and vouched_at > since)):
            at_table.here.add(player_id)
        else:
            seen_at = gone_at or vouched_at
            at_table.last_seen[player_id] = max(seen_at, at_table.last_seen.get(player_id, seen_at))
    return companies


def company_at(game_id: int) -> Company:
    return company([game_id])[game_id]


def _others_alive_since() -> datetime | None:
    """None without Redis: there is then one worker, and any other is from before a restart."""
    return timezone.now() - LEASE if settings.REDIS_URL else None


@transaction.atomic
def record_presence(game_id: int, player_id: int, *, is_here: bool) -> None:
    _sign_worker()
    gone_at = None if is_here else timezone.now()
    row = Presence(game_id=game_id, player_id=player_id, worker_id=this_worker.id, gone_at=gone_at)
    upsert(Presence, [row], ["game", "player", "worker"])
    presence_changed(game_id)


def renew_presence(connected: Set[tuple[int, int]]) -> None:
    """Renew this worker's lease, and mend any arrival or departure that the database missed."""
    if connected:  # An idle site has nothing to vouch for, and lets its disk sleep.
        _sign_worker()
    stored = Presence.objects.filter(worker=this_worker.id, gone_at=None)
    for pair in set(stored.values_list("game", "player")) ^ connected:
        record_presence(*pair, is_here=pair in connected)


def _sign_worker() -> None:
    upsert(Worker, [Worker(id=this_worker.id, seen_at=timezone.now())], ["id"])


def can_hand_over(table: Table, present: Company) -> bool:
    """Whether the person to move, at a table with no clock, has been away or idle for long enough."""
    seat = table.to_move
    if seat is None or seat.is_automatic or table.game.clock_seconds:
        return False
    return _is_long_ago(min(table.game.turn_began_at, present.unattended_since(seat) or timezone.now()))


def is_host_away(table: Table, present: Company) -> bool:
    """Whether a waiting table's host has been gone for so long that anyone seated may start."""
    game = table.game
    if game.status != Status.WAITING or game.is_pickup or present.has(game.host_id):
        return False
    return _is_long_ago(present.away_since(game.host_id) or game.created_at)


def is_gone(table: Table, present: Company, seat: Seat) -> bool:
    """Whether its player has been away for longer than a hiccup in the Wi-Fi."""
    return not present.attends(seat) and _is_long_ago(present.unattended_since(seat) or table.game.created_at)


def _is_long_ago(moment: datetime) -> bool:
    return timezone.now() - max(moment, this_worker.awake_since) >= PATIENCE
