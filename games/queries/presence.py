"""Who is at a table."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from games._process import ThisWorker as ThisWorker
from games._process import this_worker as this_worker
from games.models import Presence, Seat

LEASE = timedelta(seconds=15)  # A worker silent for this long is dead, and so are its sockets.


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
