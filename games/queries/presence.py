"""Who is at a table."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from games.models import Presence, Worker, rows

LEASE = timedelta(seconds=15)  # A worker silent for this long is dead, and so are its sockets.


@dataclass
class ThisWorker:
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    # What came before this moment may have been an outage, so it is held against nobody.
    awake_since: datetime = field(default_factory=timezone.now)


this_worker = ThisWorker()


@dataclass
class Company:
    """The people who have, or lately had, one table open."""

    here: set[int] = field(default_factory=set)
    last_seen: dict[int, datetime] = field(default_factory=dict)

    def has(self, player_id: int | None) -> bool:
        return player_id in self.here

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
    found = rows.values(Presence, "game_id", "player_id", "worker_id", "gone_at", game_id=list(game_ids))
    workers = dict(rows.values(Worker, "id", "seen_at", id=list({row[2] for row in found})))
    since = _others_alive_since()
    alive = {this_worker.id, *(pk for pk, seen_at in workers.items() if since and seen_at > since)}
    for game_id, player_id, worker_id, gone_at in found:
        at_table = companies[game_id]
        if gone_at is None and worker_id in alive:
            at_table.here.add(player_id)
        elif seen_at := gone_at or workers.get(worker_id):
            at_table.last_seen[player_id] = max(seen_at, at_table.last_seen.get(player_id, seen_at))
    return companies


def company_at(game_id: int) -> Company:
    return company([game_id])[game_id]


def _others_alive_since() -> datetime | None:
    """None without Redis: there is then one worker, and any other is from before a restart."""
    return timezone.now() - LEASE if settings.REDIS_URL else None
